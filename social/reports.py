"""Reports from members, and what moderators do about them and about rooms."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts import moderation
from accounts.models import User
from common.limits import Limit
from common.refusals import Conflict, Malformed, NotAllowed
from social import rooms
from social.models import Phase, Report, Room

REPORTS = Limit("reports", 10, timedelta(hours=1), "You have sent many reports. Try again later.")


@transaction.atomic
def report(reporter: User, target: User, reason: str) -> None:
    """A repeat is counted on the report that is still open."""
    if reason not in Report.Reason.values:
        raise Malformed("Choose what is wrong: the name, cheating or harassment.")
    if reporter == target:
        raise Malformed("You cannot report yourself.", "yourself")
    User.objects.locked().get(pk=reporter.pk)
    REPORTS.spend(reporter.pk)
    same = {"reporter": reporter, "target": target, "reason": reason}
    if not Report.objects.open().filter(**same).update(times=F("times") + 1):
        Report.objects.create(**same)


@transaction.atomic
def set_status(moderator: User, item: Report, reason: str, *, status: str) -> None:
    item = Report.objects.select_for_update().get(pk=item.pk)
    if item.target and item.target.is_staff and not moderator.is_superuser:
        raise NotAllowed("Only a superuser can handle a report about staff.")
    reopening = status == Report.Status.OPEN
    if _has_open_twin(item) if reopening else item.status != Report.Status.OPEN:
        raise Conflict(f"That report is already {'open' if reopening else 'closed'}.")
    item.status, item.closed_at = status, None if reopening else timezone.now()
    item.save()
    moderation.log(moderator, item.target, f"marked report {status}", reason, str(item))
    if item.reporter and not reopening:
        # Not the moderator's own words, which may be about the other player.
        outcome = "took action" if status == Report.Status.HANDLED else "found nothing to act on"
        moderation.notify(item.reporter, f"A moderator read your report and {outcome}. Thank you.")


def close_room(moderator: User, item: Room, reason: str) -> None:
    with rooms.changing(item.pk) as room:
        if room.status == Phase.CLOSED:
            raise Conflict(f"The {room} is already closed.")
        members = list(User.objects.filter(player__seats__in=room.seats.taken()))
        if any(member.is_staff for member in members) and not moderator.is_superuser:
            raise NotAllowed("Staff are in that room, so only a superuser can close it.")
        moderation.log(moderator, None, "closed room", reason, str(room))
        rooms.close(room)
        room.reason = Room.CLOSED_BY_MODERATOR
        for member in members:
            moderation.tell(member, f"A moderator closed your {room.get_kind_display()}.", reason)


def _has_open_twin(item: Report) -> bool:
    same = Q(pk=item.pk)
    if item.target and (item.reporter or item.automatic):
        same |= Q(
            reporter=item.reporter, automatic=item.automatic, target=item.target, reason=item.reason
        )
    return Report.objects.open().filter(same).exists()
