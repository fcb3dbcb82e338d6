from accounts.models import User
from social.rooms.models import Room, RoomQuerySet

KIND = "coop"


def hosted_by(users: list[User]) -> RoomQuerySet:
    return Room.objects.open().filter(kind=KIND, seats__host=True, seats__player__user__in=users)
