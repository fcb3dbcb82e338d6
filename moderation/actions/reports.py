"""Reports from members, and what moderators do about them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import Club, User
from accounts.models.clubs import Role
from accounts.models.notices import NoticeKind
from common.errors import Conflict, Malformed, NotAllowed
from common.rate_limits import RateLimit
from moderation import contacts
from moderation.actions import appeals, notice_kinds
from moderation.actions.log import log
from moderation.models import Report

REPORTS = RateLimit(
    "reports", 10, timedelta(hours=1), _("You have sent many reports. Try again later.")
)
OUTCOMES: dict[str, NoticeKind] = {
    Report.Status.HANDLED: notice_kinds.REPORT_HANDLED,
    Report.Status.DISMISSED: notice_kinds.REPORT_DISMISSED,
}


@transaction.atomic
def report(reporter: User, target: User, reason: str) -> None:
    """A repeat is counted on the report that is still open."""
    if reason not in Report.COMPLAINTS:
        raise Malformed(_("Choose what is wrong: the name, cheating or harassment."))
    if reporter == target:
        raise Malformed(_("You cannot report yourself."), "yourself")
    User.objects.locked().get(pk=reporter.pk)
    REPORTS.spend(reporter.pk)
    same = {"reporter": reporter, "target": target, "reason": reason}
    if not Report.objects.open().filter(**same).update(times=F("times") + 1):
        Report.objects.create(**same)
    contacts.keep_shared_rooms(reporter, target)


@transaction.atomic
def report_club(reporter: User, club: Club) -> None:
    User.objects.locked().get(pk=reporter.pk)
    REPORTS.spend(reporter.pk)
    if not Report.objects.open().filter(reporter=reporter, club=club).update(times=F("times") + 1):
        Report.objects.create(
            reporter=reporter,
            club=club,
            target=User.objects.filter(
                memberships__club=club, memberships__role=Role.OWNER
            ).first(),
            reason=Report.Reason.CLUB,
            evidence=f"Their {club.kind} is called “{club.name}”.",
        )


@transaction.atomic
def set_status(moderator: User, item: Report, reason: str, *, status: str) -> None:
    item = Report.objects.select_for_update().get(pk=item.pk)
    if item.target and item.target.is_staff and not moderator.is_superuser:
        raise NotAllowed("Only a superuser can handle a report about staff.")
    reopening = status == Report.Status.OPEN
    if _has_open_twin(item) if reopening else item.status != Report.Status.OPEN:
        raise Conflict(f"That report is already {'open' if reopening else 'closed'}.")
    if reopening and item.reason == Report.Reason.APPEAL and not appeals.is_in_time(item):
        raise Conflict("The suspension that it was against is over.")
    if reopening:
        take_back_outcome(item)
    item.status, item.closed_at = status, None if reopening else timezone.now()
    item.decision = None
    item.save()
    log(moderator, item.target, f"marked report {status}", reason, str(item))
    if item.reporter and not reopening:
        # The moderator's reason is not passed on, since it may be about the other player.
        notices.take_back(item.reporter, notice_kinds.REPORT_REOPENED)
        notices.notify(item.reporter, OUTCOMES[status])


def take_back_outcome(item: Report) -> None:
    if item.reporter:
        notices.take_back(item.reporter, OUTCOMES[item.status])
        notices.notify(item.reporter, notice_kinds.REPORT_REOPENED)


def _has_open_twin(item: Report) -> bool:
    same = Q(pk=item.pk)
    if item.club_id and item.reporter:
        same |= Q(reporter=item.reporter, club=item.club_id)
    elif item.target and (item.reporter or item.automatic):
        same |= Q(
            reporter=item.reporter, automatic=item.automatic, target=item.target, reason=item.reason
        )
    return Report.objects.filter(same, status=Report.Status.OPEN).exists()
