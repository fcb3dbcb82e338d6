from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables
from ninja import Router
from pydantic import BaseModel, Field

from accounts.players import current_player, ensure_player, member
from accounts.preferences import language_choice
from common import links
from common.api import responses
from common.errors import Malformed
from games.boards.schemas import BoardOut
from games.solo.page_state import Table
from social.classes import class_lists, pupils, sign_in, work
from social.classes.middleware import LEAVING_COOKIE
from social.clubs.api import CodeIn

router = Router(tags=["clubs"])


class NamesIn(BaseModel):
    names: str = Field(description="One name a line, or columns pasted from a spreadsheet.")
    columns: list[int] = Field(
        default=[], max_length=10, description="Those that hold the name, from 0, if it is unclear."
    )


class PupilOut(BaseModel):
    id: int
    name: str
    code: str = Field(description="The code on their card.")


class PupilsOut(BaseModel):
    pupils: list[PupilOut]


class SignedInPupil(BaseModel):
    name: str


@router.post("/clubs/{club_id}/pupils", response=responses(PupilsOut))
@sensitive_variables()
def add_pupils(request: HttpRequest, club_id: UUID, body: NamesIn) -> PupilsOut:
    """A name that is already in the class gives that pupil, and makes no other."""
    pupils.teacher_in(club_id, member(request))
    pasted = class_lists.read(body.names, body.columns)
    if pasted.is_unclear:
        raise Malformed(_("Which columns hold the name?"), "unclear_columns")
    language = language_choice(str(get_language()))
    found = pupils.add(club_id, member(request), pasted.names, language)
    return PupilsOut(
        pupils=[PupilOut(id=each.pk, name=each.pupil_name, code=each.card.code) for each in found]
    )


@router.post("/pupils/sign-in", response=responses(SignedInPupil))
@sensitive_variables()
def sign_pupil_in(request: HttpRequest, response: HttpResponse, body: CodeIn) -> SignedInPupil:
    sign_in.spend_a_try(request)
    pupil = sign_in.by_card(request, links.join_code_in(body.code.rpartition("#")[2]))
    response.delete_cookie(LEAVING_COOKIE, samesite="Lax")
    return SignedInPupil(name=pupil.pupil_name)


@router.get("/set-work/{assignment_id}/table", response=responses(Table))
def read_table(request: HttpRequest, assignment_id: UUID) -> Table:
    """A pupil's round on a code that was set for everybody. It opens nothing."""
    player = current_player(request)
    return work.page_state(work.find_code(assignment_id, player), player)


@router.post("/set-work/{assignment_id}/attempt", response=responses(BoardOut))
def attempt(request: HttpRequest, assignment_id: UUID) -> BoardOut:
    work.find_code(assignment_id, current_player(request))
    return BoardOut.of(work.open_board(assignment_id, ensure_player(request)))
