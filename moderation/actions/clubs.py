"""What a moderator can do to a club or a class. None of it shows or needs a pupil's name."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import Club, User
from accounts.models.clubs import Role
from accounts.notices import notify
from common.errors import Conflict, NotAllowed
from moderation.actions import notice_kinds
from moderation.actions.log import log
from social.clubs import clubs


@contextmanager
def _acting_on(moderator: User, item: Club) -> Iterator[tuple[Club, User]]:
    with transaction.atomic():
        if not (club := Club.objects.locked().filter(pk=item.pk).first()):
            raise Conflict("That club has been deleted.")
        owner = club.memberships.get(role=Role.OWNER).user
        if owner.is_staff and not moderator.is_superuser:
            raise NotAllowed("Staff own that club, so only a superuser can act on it.")
        yield club, owner
        club.save()


def reset_name(moderator: User, item: Club, reason: str) -> None:
    with _acting_on(moderator, item) as (club, owner):
        neutral = f"{club.animal} {club.kind}"
        if club.name == neutral:
            raise Conflict(f"{club} already has a neutral name.")
        log(moderator, owner, "reset club name", reason, f"“{club.name}” is now “{neutral}”")
        club.former_name, club.name = club.name, neutral
        notify(owner, notice_kinds.CLUB_RENAMED, name=neutral, reason=reason)


def restore_name(moderator: User, item: Club, reason: str) -> None:
    with _acting_on(moderator, item) as (club, owner):
        if not club.former_name:
            raise Conflict(f"{club} has no earlier name.")
        log(moderator, owner, "restored club name", reason, f"Now “{club.former_name}”")
        club.name, club.former_name = club.former_name, ""
        notify(owner, notice_kinds.CLUB_RENAMED, name=club.name, reason=reason)


def set_closed(moderator: User, item: Club, reason: str, *, closed: bool) -> None:
    with _acting_on(moderator, item) as (club, owner):
        if club.closed == closed:
            raise Conflict(f"{club} is already {'closed' if closed else 'open'}.")
        log(moderator, owner, "closed club" if closed else "reopened club", reason, club.name)
        club.closed = closed
        clubs.close_rooms(club)
        kind = notice_kinds.CLUB_CLOSED if closed else notice_kinds.CLUB_REOPENED
        notify(owner, kind, name=club.name, reason=reason)
