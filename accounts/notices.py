"""Sending notices to a player. They are shown on every page until they are dismissed."""

import json

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import translation

from accounts.models import Notice, Player, User
from accounts.models.notices import NoticeKind
from accounts.signals import member_notified

_opposites: dict[str, str] = {}


def undo_each_other(one: NoticeKind, other: NoticeKind) -> None:
    _opposites.update({one.name: other.name, other.name: one.name})


def notify(
    reader: User | Player, kind: NoticeKind, *, count: int = 1, link: str = "", **values: str
) -> None:
    """Replaces an unread notice of the same kind and values, and adds their counts.

    If an opposite notice came in between (voided, restored, voided), a new count is started.
    """
    user, guest = (reader, None) if isinstance(reader, User) else (reader.user, reader)
    subject = f"{kind.name} {json.dumps(values, sort_keys=True)}"
    unread = notices_of(user or guest)
    if earlier := unread.filter(subject=subject).last():
        opposite = _opposites.get(kind.name)
        undoings = unread.filter(pk__gt=earlier.pk, kind=opposite) if opposite else None
        if not undoings:
            count += earlier.count
            earlier.delete()
        elif sum(each.count for each in undoings) == earlier.count:  # The two cancel out.
            undoings.delete()
            earlier.delete()
    notice = Notice(kind=kind.name, values=values, link=link, subject=subject, count=count)
    notice.user, notice.guest = user, None if user else guest
    with translation.override(settings.LANGUAGE_CODE):
        notice.text = str(notice)
    notice.save()
    if user:
        member_notified.send(User, user=user)


def take_back(reader: User, kind: NoticeKind) -> None:
    """Lowers the count of the latest unread notice of this kind, and deletes it at zero."""
    if notice := notices_of(reader).filter(kind=kind.name).last():
        Notice.objects.filter(pk=notice.pk, count=1).delete()
        Notice.objects.filter(pk=notice.pk).update(count=F("count") - 1)


def notices_of(reader: User | Player | None) -> QuerySet[Notice]:
    return reader.notices.all() if reader else Notice.objects.none()


def looked_at(reader: Player, link: str) -> None:
    """Deletes the notices that lead to a page, once their reader has opened it."""
    notices_of(reader.user or reader).filter(link=link).delete()


def dismiss_notices(reader: User | Player | None, up_to: int) -> None:
    notices_of(reader).filter(pk__lte=up_to).delete()
