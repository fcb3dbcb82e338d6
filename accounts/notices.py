"""Sending notices to a player, and taking them away again."""

import json
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone, translation

from accounts.models import Notice, Player, User
from accounts.models.notices import Category, NoticeKind, NoticeQuerySet
from accounts.signals import notice_sent, notices_changed

RESULTS_KEPT_FOR = timedelta(days=14)
MOST_RESULTS = 50

_opposites: dict[str, str] = {}


def undo_each_other(one: NoticeKind, other: NoticeKind) -> None:
    _opposites.update({one.name: other.name, other.name: one.name})


def notify(
    reader: User | Player,
    kind: NoticeKind,
    *,
    count: int = 1,
    link: str = "",
    sender: Player | None = None,
    until: datetime | None = None,
    seen: bool = False,
    is_fleeting: bool = False,
    **values: str,
) -> None:
    """Sends a notice. `until` is when it stops being true, and `seen` that the reader is there.

    One that `is_fleeting` is worth a notification only for the next few minutes.
    """
    notice = Notice(kind=kind.name, values=values, link=link, count=count, sender=sender)
    if isinstance(reader, User):
        notice.user = reader
    elif reader.user_id:
        notice.user_id = reader.user_id
    else:
        notice.guest = reader
    notice.category, notice.expires_at = kind.category or "", until
    notice.seen_at = timezone.now() if seen else None
    if kind.category:
        _make_way_in_inbox(reader, notice)
    else:
        _merge_with_unread(reader, notice)
    # The sender's name is not stored, since it can be changed or erased.
    with translation.override(settings.LANGUAGE_CODE):
        notice.text = notice.wording
    notice.save()
    notice_sent.send(Notice, notice=notice, is_fleeting=is_fleeting)
    if notice.user_id:
        notices_changed.send(User, user_id=notice.user_id)


def _make_way_in_inbox(reader: User | Player, notice: Notice) -> None:
    """A reader has one line from each sender about each page, and only so many results."""
    alike = Notice.objects.for_reader(reader).filter(category=notice.category)
    alike.filter(link=notice.link, sender=notice.sender).delete()
    if notice.category == Category.RESULT:
        notice.expires_at = notice.expires_at or timezone.now() + RESULTS_KEPT_FOR
        alike.filter(pk__in=alike.order_by("-pk")[MOST_RESULTS - 1 :]).delete()


def _merge_with_unread(reader: User | Player, notice: Notice) -> None:
    """Replaces an unread notice of the same kind and values, and adds their counts.

    If an opposite notice came in between (voided, restored, voided), a new count is started.
    """
    notice.subject = f"{notice.kind} {json.dumps(notice.values, sort_keys=True)}"
    unread = notices_of(reader)
    if earlier := unread.filter(subject=notice.subject).last():
        opposite = _opposites.get(notice.kind)
        undoings = unread.filter(pk__gt=earlier.pk, kind=opposite) if opposite else None
        if not undoings:
            notice.count += earlier.count
            earlier.delete()
        elif sum(each.count for each in undoings) == earlier.count:  # The two cancel out.
            undoings.delete()
            earlier.delete()


def take_back(reader: User, kind: NoticeKind) -> None:
    """Lowers the count of the latest unread notice of this kind, and deletes it at zero."""
    if notice := notices_of(reader).filter(kind=kind.name).last():
        Notice.objects.filter(pk=notice.pk, count=1).delete()
        Notice.objects.filter(pk=notice.pk).update(count=F("count") - 1)


def notices_of(reader: User | Player | None) -> NoticeQuerySet:
    """The messages from the site, which are shown on every page."""
    return Notice.objects.for_reader(reader).from_the_site()


def inbox_of(reader: User | Player | None) -> NoticeQuerySet:
    return Notice.objects.for_reader(reader).in_inbox()


def about(link: str) -> NoticeQuerySet:
    """Everybody's inbox lines that lead to a page."""
    return Notice.objects.exclude(category="").filter(link=link)


def withdraw(notices: QuerySet[Notice]) -> None:
    if readers := set(notices.values_list("user", flat=True)):
        notices.delete()
        tell_of_change(readers)


def mark_seen(notices: NoticeQuerySet) -> None:
    if readers := set(notices.unseen().values_list("user", flat=True)):
        notices.unseen().update(seen_at=timezone.now())
        tell_of_change(readers)


def tell_of_change(user_ids: Iterable[int | None]) -> None:
    for user_id in filter(None, user_ids):
        notices_changed.send(User, user_id=user_id)


def looked_at(reader: Player | None, link: str) -> None:
    """Call this when a player opens a page that their inbox may lead to."""
    mark_seen(about(link).for_reader(reader))


def dismiss_notices(reader: User | Player | None, up_to: int) -> None:
    notices_of(reader).filter(pk__lte=up_to).delete()


def purge_expired() -> None:
    Notice.objects.filter(expires_at__lte=timezone.now()).delete()
