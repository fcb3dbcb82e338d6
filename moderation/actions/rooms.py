from accounts.models import User
from accounts.notices import notify
from common.errors import Conflict, NotAllowed
from moderation.actions import notice_kinds
from moderation.actions.log import log
from social.rooms import rooms
from social.rooms.models import Phase, Room


def close_room(moderator: User, item: Room, reason: str) -> None:
    with rooms.changing(item.pk) as room:
        if room.status == Phase.CLOSED:
            raise Conflict(f"The {room} is already closed.")
        members = list(User.objects.filter(player__seats__in=room.seats.taken()))
        if any(member.is_staff for member in members) and not moderator.is_superuser:
            raise NotAllowed("Staff are in that room, so only a superuser can close it.")
        log(moderator, None, "closed room", reason, str(room))
        rooms.close(room)
        room.closed_by_moderator = True
        for member in members:
            notify(member, notice_kinds.ROOM_CLOSED, reason=reason)
