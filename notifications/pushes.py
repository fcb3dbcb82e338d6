"""Sending what is due to browsers. However much waits for one, it gets a single message."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import ngettext

from common.models import digest
from notifications import hours, outbox, subscribers, web_push
from notifications.models import Delivery, Subscription
from notifications.web_push import Answer, Push

logger = logging.getLogger(__name__)

AT_A_TIME = 16
MOST_A_DAY = 20
# If a worker dies while it is sending, another takes over after this long.
CLAIM_LASTS = timedelta(minutes=2)
# Nothing is tried at a service that hung or was down, so that it holds up no other.
SERVICE_RESTS = timedelta(minutes=1)
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=30), timedelta(hours=1)
A_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Message:
    push: Push
    deliveries: list[Delivery]


def send_some() -> bool:
    """Returns whether anything was due."""
    if not (claimed := _claim()):
        return False
    messages = _messages_for(claimed)
    answers = web_push.send_all([message.push for message in messages])
    waiting = _settle(list(zip(messages, answers, strict=True)))
    free = {each.pk for each in claimed} - waiting
    Subscription.objects.filter(pk__in=free).update(paused_until=None)
    return True


@transaction.atomic
def _claim() -> list[Subscription]:
    """Takes some browsers for this worker alone. Those with only a reminder come last."""
    now = timezone.now()
    lately = Subscription.objects.filter(unreachable_at__range=(now - SERVICE_RESTS, now))
    resting = set(lately.values_list("service", flat=True))
    due = (
        Delivery.objects.filter(due_at__lte=now, subscription__service__isnull=False)
        .exclude(subscription__paused_until__gt=now)
        .exclude(subscription__service__in=resting)
        .order_by("is_reminder", "due_at")
    )
    claimed = list(
        Subscription.objects.filter(
            pk__in=list(due.values_list("subscription", flat=True)[:AT_A_TIME])
        )
        .exclude(paused_until__gt=now)
        .select_related("subscriber")
        .select_for_update(no_key=True, skip_locked=True, of=["self"])
    )
    keys = [each.pk for each in claimed]
    Subscription.objects.filter(pk__in=keys).update(paused_until=now + CLAIM_LASTS)
    return claimed


def _messages_for(claimed: list[Subscription]) -> list[Message]:
    # The host may have taken a service off the list since the browser subscribed.
    open_ones = {each.pk: each for each in subscribers.still_theirs(claimed) if _is_allowed(each)}
    due = Delivery.objects.filter(due_at__lte=timezone.now()).order_by("pk")
    due.filter(subscription__in=[each for each in claimed if each.pk not in open_ones]).delete()
    theirs = list(due.filter(subscription__in=open_ones))
    for delivery in theirs:
        delivery.subscriber = open_ones[delivery.subscription_id or 0].subscriber
    wanted = outbox.still_wanted(theirs)
    messages = []
    for subscription in open_ones.values():
        own = [each for each in wanted if each.subscription_id == subscription.pk]
        if sendable := _sendable_now(subscription, own):
            with translation.override(subscription.subscriber.language):
                messages.append(Message(_push_of(subscription, sendable), sendable))
    return messages


def _is_allowed(subscription: Subscription) -> bool:
    return web_push.service_of(subscription.endpoint) is not None


def _sendable_now(subscription: Subscription, deliveries: list[Delivery]) -> list[Delivery]:
    """Notices wait for the morning if they must. A reminder goes at the hour that was chosen."""
    zone = subscription.subscriber.zone
    if notices := [each for each in deliveries if not each.is_reminder]:
        if hours.is_quiet(zone):
            outbox.postpone(notices, hours.end_of_quiet(zone))
        elif subscription.counted_on == hours.today(zone) and subscription.count >= MOST_A_DAY:
            outbox.postpone(notices, hours.tomorrow_morning(zone))
        else:
            return notices
    return [each for each in deliveries if each.is_reminder]


def _push_of(subscription: Subscription, deliveries: list[Delivery]) -> Push:
    latest = deliveries[-1]
    text, path = outbox.in_words(latest)
    if len(deliveries) > 1 and not latest.is_reminder:
        text = ngettext(
            "You have %(count)s new thing in your inbox.",
            "You have %(count)s new things in your inbox.",
            len(deliveries),
        ) % {"count": len(deliveries)}
        path = reverse("inbox")
    content = {
        "id": latest.pk,  # A retry has the same one, so the browser can tell that it is a repeat.
        "text": text,
        "path": path,
        "language": subscription.subscriber.language,
        # A phone that was out of reach may get the message at night.
        "quiet": None if latest.is_reminder else [hours.QUIET_FROM, hours.QUIET_UNTIL],
    }
    time_left = max(each.expires_at for each in deliveries) - timezone.now()
    # The service can read the topic, so it must not tell who plays with whom.
    topic = digest("push topic", subscription.pk, path)[:32]
    return Push(subscription, content, topic, min(time_left, A_DAY))


def _settle(answered: list[tuple[Message, Answer]]) -> set[int]:
    """Acts on the services' answers. Returns the subscriptions that must wait to try again."""
    waiting, finished, sent = set(), [], []
    for message, answer in answered:
        subscription, status = message.push.subscription, answer.status
        if status is None or status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
            _pause(subscription, answer)
            waiting.add(subscription.pk)
            continue
        finished += message.deliveries
        if 200 <= status < 300:
            sent.append(subscription)
        elif status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            Subscription.objects.filter(pk=subscription.pk).delete()
        else:  # A redirect, a refused signature or a 413 would only come again.
            logger.warning("%s refused a notification: %s", subscription.service, status)
    outbox.remove(finished)
    _count(sent)
    return waiting


def _pause(subscription: Subscription, answer: Answer) -> None:
    now, status = timezone.now(), answer.status
    logger.warning(
        "%s did not take a notification: %s", subscription.service, status or "no answer"
    )
    backed_off = min(FIRST_PAUSE * 2 ** min(subscription.failures, 10), LONGEST_PAUSE)
    Subscription.objects.filter(pk=subscription.pk).update(
        paused_until=now + max(backed_off, min(answer.retry_after, A_DAY)),
        unreachable_at=None if status else now,
        failures=F("failures") + 1,
    )


def _count(sent: list[Subscription]) -> None:
    days = {each.pk: hours.today(each.subscriber.zone) for each in sent}
    for day in set(days.values()):
        rows = Subscription.objects.filter(pk__in=[pk for pk in days if days[pk] == day])
        rows.exclude(counted_on=day).update(counted_on=day, count=0)
        rows.update(count=F("count") + 1, failures=0)
