"""What is waiting to be sent. It is stored with its event, so a stopped worker loses nothing."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Notice
from common.jobs import enqueue
from games import days
from games.boards.models import Board, Status
from notifications import hours
from notifications.models import DAILY, Delivery, Subscriber, Subscription

NOTICE_LASTS = timedelta(days=3)
FLEETING_LASTS = timedelta(minutes=10)
REMINDER_LASTS = timedelta(hours=1)
# Somebody who has a page open gets a moment to act on its toast.
ON_SITE, TIME_TO_ACT = timedelta(minutes=1), timedelta(seconds=30)
# The day's one e-mail is not spent on something that is dealt with at once.
EMAIL_AFTER = timedelta(hours=1)
REMINDERS_AT_A_TIME = 500


def add(notice: Notice, is_fleeting: bool) -> None:
    if not notice.category or notice.seen_at:
        return
    reader = Q(player__user=notice.user_id) if notice.user_id else Q(player=notice.guest_id)
    wanting = Subscriber.objects.filter(reader, switches__contains=[notice.category])
    if not (subscriber := wanting.select_related("player__user").first()):
        return
    now, user = timezone.now(), subscriber.player.user
    ends_at = now + (FLEETING_LASTS if is_fleeting else NOTICE_LASTS)
    same = {"notice": notice, "expires_at": min(ends_at, notice.expires_at or ends_at)}
    is_on_site = user and user.seen_at and now - user.seen_at < ON_SITE
    push_at = now + TIME_TO_ACT if is_on_site else now
    deliveries = [
        Delivery(subscriber=subscriber, subscription_id=pk, due_at=push_at, **same)
        for pk in subscriber.subscriptions.values_list("pk", flat=True)
    ]
    if deliveries and not is_on_site:
        transaction.on_commit(wake_the_worker, robust=True)
    if subscriber.by_email and not is_fleeting:
        deliveries.append(Delivery(subscriber=subscriber, due_at=now + EMAIL_AFTER, **same))
    Delivery.objects.bulk_create(deliveries)


def wake_the_worker() -> None:
    """If this fails, the job's next run on the schedule finds what is due."""
    enqueue("notifications.tasks.send_notifications")


def add_reminders() -> None:
    while _add_some_reminders():
        pass


@transaction.atomic
def _add_some_reminders() -> bool:
    now = timezone.now()
    due = Subscriber.objects.filter(remind_at__lte=now).order_by("remind_at")
    subscribers = list(due.select_for_update(no_key=True, skip_locked=True)[:REMINDERS_AT_A_TIME])
    if not subscribers:
        return False
    Delivery.objects.bulk_create(_reminders_for(subscribers, now))
    following: dict[datetime, list[int]] = {}
    for each in subscribers:
        following.setdefault(hours.next_time(each.reminder_hour, each.zone), []).append(each.pk)
    for moment, keys in following.items():
        Subscriber.objects.filter(pk__in=keys).update(remind_at=moment)
    return True


def _reminders_for(subscribers: list[Subscriber], now: datetime) -> Iterator[Delivery]:
    """A reminder that has missed its hour is not sent."""
    ends = {each.pk: each.remind_at + REMINDER_LASTS for each in subscribers if each.remind_at}
    browsers = Subscription.objects.filter(subscriber__in=ends).values_list("subscriber", "pk")
    mailboxes = [(each.pk, None) for each in subscribers if each.by_email]
    for subscriber, subscription in [*browsers, *mailboxes]:
        if now < ends[subscriber]:
            yield Delivery(
                subscriber_id=subscriber,
                subscription_id=subscription,
                is_reminder=True,
                due_at=now,
                expires_at=ends[subscriber],
            )


def still_wanted(deliveries: Collection[Delivery]) -> list[Delivery]:
    """Deletes what is done, seen, too late or switched off, and gives the rest their notices."""
    unseen = Notice.objects.unseen().select_related("sender__user")
    notices = unseen.in_bulk([each.notice_id for each in deliveries if each.notice_id])
    reminded = [each.subscriber.player_id for each in deliveries if each.is_reminder]
    dailies = Board.objects.counted().filter(player__in=reminded, date=days.today())
    begun = dailies.exclude(status=Status.PLAYING, started_at=None)
    have_played = set(begun.values_list("player", flat=True))

    def is_wanted(delivery: Delivery) -> bool:
        subscriber = delivery.subscriber
        if delivery.is_reminder:
            return DAILY in subscriber.switches and subscriber.player_id not in have_played
        delivery.notice = notices.get(delivery.notice_id)
        return delivery.notice is not None and delivery.notice.category in subscriber.switches

    wanted = [each for each in deliveries if each.expires_at > timezone.now() and is_wanted(each)]
    remove(set(deliveries) - set(wanted))
    return wanted


def in_words(delivery: Delivery) -> tuple[str, str]:
    """Returns the text, in the active language, and the path that it leads to."""
    if delivery.notice:
        return str(delivery.notice), delivery.notice.link
    return _("Today’s code is waiting for you."), reverse("daily")


def postpone(deliveries: Iterable[Delivery], until: datetime) -> None:
    Delivery.objects.filter(pk__in=[each.pk for each in deliveries]).update(due_at=until)


def remove(deliveries: Iterable[Delivery]) -> None:
    Delivery.objects.filter(pk__in=[each.pk for each in deliveries]).delete()


def purge_expired() -> None:
    Delivery.objects.filter(expires_at__lte=timezone.now()).delete()
