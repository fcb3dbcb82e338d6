from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts.players import current_player, require_member
from common.api import responses
from social.inbox import inbox
from social.inbox.inbox import Inbox
from social.inbox.waiting import Waiting, waiting_for
from social.rooms import invitations

router = Router(tags=["rooms"])


@router.post("/rooms/{room_id}/decline", response=responses(Inbox))
def decline(request: HttpRequest, room_id: UUID) -> Inbox:
    invitations.decline(room_id, require_member(request))
    return read_inbox(request)


@router.get("/inbox", response=responses(Inbox))
def read_inbox(request: HttpRequest) -> Inbox:
    user = require_member(request)
    return inbox.read_and_mark_online([user.pk])[user.pk]


@router.get("/waiting", response=responses(Waiting))
def read_waiting(request: HttpRequest) -> Waiting:
    return waiting_for(current_player(request))
