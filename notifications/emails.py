"""The day's one e-mail, which lists all that a member has not yet seen."""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts.signals import mail_tried
from notifications import hours, outbox, subscribers
from notifications.models import Delivery, Subscriber

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=10)
MOST_LINES = 20


def send_one() -> bool:
    """Returns whether anything was due."""
    unsent = Delivery.objects.filter(subscription=None).select_related("subscriber__player__user")
    if not (first := unsent.filter(due_at__lte=timezone.now()).order_by("due_at").first()):
        return False
    subscriber, user = first.subscriber, first.subscriber.player.user
    theirs = unsent.filter(subscriber=subscriber).order_by("pk")
    is_welcome = subscriber.by_email and user and user.is_active and not user.is_suspended
    if not (is_welcome and (address := subscribers.address_of(user))):
        theirs.delete()
        return True
    deliveries, zone = outbox.still_wanted(list(theirs)), subscriber.zone
    if not any(each.due_at <= timezone.now() for each in deliveries):
        return True
    if subscriber.mailed_on and subscriber.mailed_on >= hours.today(zone):
        outbox.postpone(deliveries, hours.tomorrow_morning(zone))
    elif hours.is_quiet(zone) and not any(each.is_reminder for each in deliveries):
        outbox.postpone(deliveries, hours.end_of_quiet(zone))
    else:
        _send(subscriber, address, deliveries)
    return True


def _send(subscriber: Subscriber, address: str, deliveries: list[Delivery]) -> None:
    """The day is marked first, so that neither a second worker nor a crash can send two."""
    row, today = Subscriber.objects.filter(pk=subscriber.pk), hours.today(subscriber.zone)
    with translation.override(subscriber.language):
        message = _message(subscriber, address, deliveries)
    connection, retry_at = get_connection(), timezone.now() + RETRY_AFTER
    try:
        connection.open()
    except OSError as error:
        # The server is down for everybody, and each try could take seconds.
        Delivery.objects.filter(subscription=None, due_at__lt=retry_at).update(due_at=retry_at)
        _note_failure(error)
    else:
        if row.exclude(mailed_on__gte=today).update(mailed_on=today):
            try:
                connection.send_messages([message])
            except OSError as error:
                if _says_try_later(error):
                    row.update(mailed_on=subscriber.mailed_on)
                outbox.postpone(deliveries, retry_at)
                _note_failure(error)
            else:
                outbox.remove(deliveries)
                mail_tried.send_robust(Subscriber, error=None)
    finally:
        with suppress(OSError):
            connection.close()


def _says_try_later(error: OSError) -> bool:
    """After any other error the message is refused for good, or may have gone."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(400 <= code < 500 for code, _text in error.recipients.values())
    return isinstance(error, SMTPResponseException) and 400 <= error.smtp_code < 500


def _note_failure(error: OSError) -> None:
    # The error's message may hold the address.
    logger.error("Could not send a notification by e-mail: %s", type(error).__name__)
    mail_tried.send_robust(Subscriber, error=error)


def _message(subscriber: Subscriber, address: str, deliveries: list[Delivery]) -> EmailMessage:
    newest_first = sorted(deliveries, key=lambda each: (each.is_reminder, -each.pk))
    lines = [outbox.in_words(each) for each in newest_first[:MOST_LINES]]
    unsubscribe = subscriber.site + reverse("unsubscribe", args=[subscriber.unsubscribe_token])
    context = {"lines": lines, "site": subscriber.site, "unsubscribe": unsubscribe}
    headers = {"List-Unsubscribe": f"<{unsubscribe}>", "Auto-Submitted": "auto-generated"}
    if unsubscribe.startswith("https:"):  # RFC 8058 allows no other.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + lines[0][0]
    body = render_to_string("notifications/email.txt", context)
    return EmailMessage(subject, body, to=[address], headers=headers)
