"""Telling staff of reports and faults: once for each, and never in a flood."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import Notice, User
from accounts.models.notices import Category, NoticeKind
from accounts.signals import mail_tried
from moderation import status
from moderation.models import Fault, Report
from notifications.models import Delivery
from notifications.subscribers import address_of

logger = logging.getLogger(__name__)

# Neither names anybody, since it may be shown on a locked phone.
REPORTS_WAITING = NoticeKind(
    "reports_waiting", _("Reports waiting for a moderator: %(count)s"), Category.REPORT
)
FAULTS_FOUND = NoticeKind("faults_found", _("The site needs attention: %(what)s"), Category.FAULT)
BETWEEN_REPORTS = timedelta(minutes=15)
# Every job is late for a moment after a restart, so a fault must last before it is told.
FAULT_LASTS = timedelta(minutes=9)
# One that comes back sooner than this is the same fault.
FAULT_FORGOTTEN = timedelta(days=1)


def waiting_for(user: User) -> int:
    if not user.has_perm("social.view_report"):
        return 0
    return Report.objects.for_eyes_of(user).open().count() + _lasting_faults().count()


def mark_seen(user: User) -> None:
    notices.mark_seen(notices.about(reverse("admin:index")).for_reader(user))


@transaction.atomic
def tell_of_reports() -> None:
    """Each moderator has one line for the queue. A newer report replaces it, after a pause."""
    staff = _locked_staff()
    notices.withdraw(notices.about(reverse("admin:index")).exclude(user__in=staff))
    for user in staff:
        queue = Report.objects.for_eyes_of(user).open().aggregate(size=Count("pk"), last=Max("pk"))
        lines = Notice.objects.filter(user=user, kind=REPORTS_WAITING.name)
        line = lines.first()
        if not queue["size"]:
            notices.withdraw(lines)
        elif line is None or (
            queue["last"] > int(line.values["last"])
            and line.created_at <= timezone.now() - BETWEEN_REPORTS
        ):
            notices.notify(
                user,
                REPORTS_WAITING,
                count=queue["size"],
                link=reverse("admin:index"),
                last=str(queue["last"]),
            )
        elif line.count != queue["size"]:
            lines.update(count=queue["size"])


def tell_of_faults() -> None:
    _note({line.subject for line in status.status_lines() if line.needs_attention})
    _mail()


@transaction.atomic
def _note(subjects: set[str]) -> None:
    staff, now = _locked_staff(), timezone.now()
    Fault.objects.bulk_create([Fault(subject=each) for each in subjects], ignore_conflicts=True)
    Fault.objects.filter(subject__in=subjects).update(ended_at=None)
    mended = Fault.objects.exclude(subject__in=subjects)
    (mended.filter(is_told=False) | mended.filter(ended_at__lt=now - FAULT_FORGOTTEN)).delete()
    mended.filter(ended_at=None).update(ended_at=now)
    if Fault.objects.filter(is_told=False, since__lte=now - FAULT_LASTS).update(is_told=True):
        what = ", ".join(map(str, _lasting_faults()))
        for user in staff:
            notices.notify(user, FAULTS_FOUND, link=reverse("admin:index"), what=what)
        # Whoever is mailed at once does not hear of it again in their day's e-mail.
        lines = Notice.objects.filter(kind=FAULTS_FOUND.name, user__in=fault_mailboxes())
        Delivery.objects.filter(subscription=None, notice__in=lines).delete()
    elif not _lasting_faults().exists():
        notices.withdraw(notices.about(reverse("admin:index")).filter(kind=FAULTS_FOUND.name))


def fault_mailboxes() -> dict[User, str]:
    """`createsuperuser` leaves an address unconfirmed, so the mail says only what kind of fault."""
    hosts = User.objects.filter(is_superuser=True, is_active=True) if settings.FAULT_MAIL else []
    return {user: address for user in hosts if (address := address_of(user) or user.email)}


def _mail() -> None:
    unmailed = _lasting_faults().filter(is_mailed=False)
    if not (unmailed.exists() and (mailboxes := fault_mailboxes())):
        return
    connection = get_connection()
    try:
        connection.open()  # If this fails, the next run tries again.
        # Each is marked first, so that neither a second process nor a crash can send it twice.
        if faults := [
            each for each in unmailed if unmailed.filter(pk=each.pk).update(is_mailed=True)
        ]:
            connection.send_messages([_message(faults, each) for each in mailboxes.values()])
            mail_tried.send_robust(Fault, error=None)
    except OSError as error:
        logger.error("Could not send mail about a fault: %s", type(error).__name__)
        mail_tried.send_robust(Fault, error=error)
    finally:
        with suppress(OSError):
            connection.close()


def _message(faults: list[Fault], address: str) -> EmailMessage:
    what = f"The site needs attention: {', '.join(map(str, faults))}"
    site = f"https://{settings.ALLOWED_HOSTS[0].lstrip('.')}" if settings.HTTPS else ""
    body = (
        f"{what}.\n\nThe admin’s front page says more: {site}{reverse('admin:index')}\n\n"
        "You are told once of each fault. CODEBREAKER_FAULT_MAIL=off stops these e-mails.\n"
    )
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + what
    return EmailMessage(subject, body, to=[address], headers={"Auto-Submitted": "auto-generated"})


def _lasting_faults() -> QuerySet[Fault]:
    return Fault.objects.filter(is_told=True, ended_at=None).order_by("subject")


def _locked_staff() -> list[User]:
    """The lock keeps two workers from telling of the same thing."""
    staff = User.objects.locked().filter(is_staff=True, is_active=True)
    return [user for user in staff if user.has_perm("social.view_report")]


@status.check
def fault_mail() -> Iterator[status.StatusLine]:
    if not settings.FAULT_MAIL:
        text = "Faults are not e-mailed. That needs EMAIL_URL, and CODEBREAKER_FAULT_MAIL left on."
    elif mailboxes := fault_mailboxes():
        text = f"Faults are e-mailed to {', '.join(map(str, mailboxes))}."
    else:
        text = "Faults are not e-mailed, because no superuser has an e-mail address."
    yield status.StatusLine("Alerts", text)
