from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts.players import require_member
from common.answers import answers
from social.inbox import service as inbox
from social.inbox.service import Inbox
from social.rooms import invitations

router = Router(tags=["rooms"])


@router.post("/rooms/{room_id}/decline", response=answers(Inbox))
def decline(request: HttpRequest, room_id: UUID) -> Inbox:
    invitations.decline(room_id, require_member(request))
    return read_inbox(request)


@router.get("/inbox", response=answers(Inbox))
def read_inbox(request: HttpRequest) -> Inbox:
    user = require_member(request)
    return inbox.look([user.pk])[user.pk]
