"""Reports from players, and what moderators do about them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import Club, User
from accounts.models.clubs import Role
from accounts.models.notices import NoticeKind
from common.errors import Conflict, Malformed, NeedsAccount, NotAllowed, TooFast
from common.rate_limits import RateLimit
from moderation import contacts
from moderation.actions import appeals, notice_kinds
from moderation.actions.log import log
from moderation.models import Report

REPORTS = RateLimit(
    "reports", 10, timedelta(hours=1), _("You have sent many reports. Try again later.")
)
# A guest can clear their cookies, so they are counted by address. One person can have many of
# those too, so the queue holds only so many reports from guests.
GUESTS_REPORTS = RateLimit("guest-reports", 5, timedelta(days=1), REPORTS.message)
GUESTS_REPEATS = RateLimit("guest-repeats", 1, timedelta(days=1))
MOST_FROM_GUESTS = 20
DISMISSAL_STANDS = timedelta(days=30)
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
    name = target.username if reason == Report.Reason.NAME else ""
    if not Report.objects.open().filter(**same).update(times=F("times") + 1, name=name):
        Report.objects.create(**same, name=name)
    contacts.keep_shared_rooms(reporter, target)


@transaction.atomic
def report_club(reporter: User, club: Club) -> None:
    User.objects.locked().get(pk=reporter.pk)
    REPORTS.spend(reporter.pk)
    if not Report.objects.open().filter(reporter=reporter, club=club).update(times=F("times") + 1):
        report = about_name_of(club)
        report.reporter = reporter
        report.save()


def about_name_of(named: User | Club) -> Report:
    """Returns a report that is not yet saved, and has no sender."""
    if isinstance(named, User):
        return Report(target=named, name=named.username, reason=Report.Reason.NAME)
    return Report(
        club=named,
        target=User.objects.filter(memberships__club=named, memberships__role=Role.OWNER).first(),
        name=named.name,
        reason=Report.Reason.CLUB,
        evidence=f"Their {named.kind} is called “{named.name}”.",
    )


@transaction.atomic
def report_as_guest(address: str, named: User | Club, reason: str = Report.Reason.NAME) -> None:
    """All guests share one report of a name, which counts each address once a day."""
    if reason != Report.Reason.NAME:
        raise NeedsAccount(_("A guest can report only a name. Sign in to report anything else."))
    if isinstance(named, User):
        list(User.objects.locked().filter(pk=named.pk))
    else:
        list(Club.objects.locked().filter(pk=named.pk))
    report = about_name_of(named)
    alike = report.alike().filter(name=report.name)
    lately = timezone.now() - DISMISSAL_STANDS
    if alike.filter(status=Report.Status.DISMISSED, closed_at__gt=lately).exists():
        raise Conflict(_("A moderator has already looked at this name."), "already_judged")
    try:
        GUESTS_REPEATS.spend((address, named.pk, report.name))
    except TooFast:
        if alike.open().exists():
            return
    GUESTS_REPORTS.spend(address)
    if alike.open().filter(by_guest=True).update(times=F("times") + 1):
        return
    if Report.objects.open().filter(by_guest=True).count() >= MOST_FROM_GUESTS:
        raise TooFast(_("The moderators have many reports to read. Sign in, or try again later."))
    report.by_guest = True
    report.save()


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
        ) & (Q(name=item.name) if item.automatic else Q())
    return Report.objects.filter(same, status=Report.Status.OPEN).exists()
