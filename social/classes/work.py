"""Setting work, and a pupil's board for a code that was set for everybody."""

from datetime import date, datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import access, notices, players
from accounts.models import Membership, Player, User
from accounts.models.notices import Category, NoticeKind
from common.errors import Conflict, NotFound
from common.idempotency import REPEAT_WITHIN
from games import days
from games.boards import policies
from games.boards.models import Board
from games.boards.policies import BoardPolicy
from games.solo.page_state import Table, page_state_of
from social.classes import pupils
from social.classes.models import MODE, Assignment
from social.classes.progress import Progress, progress_in

MOST_ASSIGNMENTS = 200
# Late work stays on a pupil's list for this long.
LATE_FOR = timedelta(days=14)
MOST_SHOWN = 20
WORK_SET = NoticeKind("work_set", _("{sender} has set you some work."), Category.SET_WORK)


def set_work(club_id: UUID, teacher: User | None, kind: str, due: date, **what: Any) -> Assignment:
    with pupils.teaching(club_id, teacher) as own:
        club = own.club
        just_set = club.assignments.filter(created_at__gt=timezone.now() - REPEAT_WITHIN)
        if repeat := just_set.filter(kind=kind, due=due, **what).first():
            return repeat
        if club.assignments.count() >= MOST_ASSIGNMENTS:
            message = _("A class keeps %(most)s pieces of work. Remove an old one first.")
            raise Conflict(message % {"most": MOST_ASSIGNMENTS}, "too_much_work")
        assignment = Assignment(club=club, kind=kind, due=due, **what)
        if kind == Assignment.Kind.CODE:
            assignment.secret = assignment.level.random_code()
        assignment.save()
        for pupil in pupils.pupils_of(club):
            notices.notify(
                pupil,
                WORK_SET,
                sender=own.user.player,
                link=club.get_absolute_url(),
                until=days.end_of(due),
            )
    return assignment


def remove(club_id: UUID, teacher: User | None, assignment_id: UUID) -> None:
    with pupils.teaching(club_id, teacher) as own:
        own.club.assignments.filter(pk=assignment_id).delete()
        if not own.club.assignments.filter(due__gte=days.today()).exists():
            notices.withdraw(notices.about(own.club.get_absolute_url()))


def set_for(own: Membership) -> list[Progress]:
    """A pupil's work: what is to do, then what is done and not yet past its day."""
    today = days.today()
    recent = list(own.club.assignments.filter(due__gte=today - LATE_FOR))
    (row,) = progress_in(recent, [own.user])
    shown = [
        each
        for each in row
        if (each.assignment.due >= today or each.is_late) and not each.is_too_early
    ]
    return sorted(shown, key=lambda each: each.is_over)[:MOST_SHOWN]


def find_code(assignment_id: UUID, player: Player | None) -> Assignment:
    """Finds a code that was set for this pupil's class."""
    user = player.user if player else None
    found = Assignment.objects.filter(pk=assignment_id, kind=Assignment.Kind.CODE).first()
    if not (found and user and user.is_pupil and access.is_in(found.club_id, user)):
        raise NotFound(_("You have no such work."))
    return found


def page_state(assignment: Assignment, player: Player | None) -> Table:
    board = Board.objects.filter(codetry__assignment=assignment, player=player).first()
    return page_state_of(MODE, assignment.level, board)


@transaction.atomic
def open_board(assignment_id: UUID, player: Player) -> Board:
    players.lock_player(player)
    list(Assignment.objects.filter(pk=assignment_id).select_for_update(no_key=True))
    assignment = find_code(assignment_id, player)
    if board := player.boards.filter(codetry__assignment=assignment).first():
        return board
    board = player.boards.create(
        mode=MODE, difficulty=assignment.difficulty, secret=assignment.secret
    )
    assignment.tries.create(pupil=User.objects.get(player=player), board=board)
    return board


@policies.register
class SetWorkPolicy(BoardPolicy):
    mode, label = MODE, _("Set work")

    def is_code_in_play(self, board: Board) -> bool:
        """A classmate can play it for as long as the work is kept."""
        return not board.is_over or Assignment.objects.filter(tries__board=board).exists()

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        if board.started_at is None:
            raise Conflict(_("Make a guess before you give up."), "not_begun")
