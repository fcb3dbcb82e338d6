"""The site's words to a player, shown on every page until they are dismissed."""

import json

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from accounts.models import Notice, Player, User
from accounts.models.notices import NoticeKind as Kind
from accounts.signals import member_notified

__all__ = ["Kind", "dismiss_notices", "looked_at", "notices_of", "notify"]


def notify(
    reader: User | Player, kind: Kind, *, count: int = 1, link: str = "", **values: str
) -> None:
    """It takes in any unread notice of the same kind and values, and adds up their counts."""
    user, guest = (reader, None) if isinstance(reader, User) else (reader.user, reader)
    subject = f"{kind.name} {json.dumps(values, sort_keys=True)}"
    unread = Notice.objects.filter(subject=subject, user=user, guest=None if user else guest)
    count += sum(notice.count for notice in unread)
    unread.delete()
    notice = Notice(kind=kind.name, values=values, link=link, subject=subject, count=count)
    notice.user, notice.guest = user, None if user else guest
    with translation.override(settings.LANGUAGE_CODE):
        notice.text = str(notice)
    notice.save()
    if user:
        member_notified.send(User, user=user)


def notices_of(reader: User | Player | None) -> QuerySet[Notice]:
    return reader.notices.all() if reader else Notice.objects.none()


def looked_at(reader: Player, link: str) -> None:
    """A notice has done its work once its reader is on the page that it leads to."""
    notices_of(reader.user or reader).filter(link=link).delete()


def dismiss_notices(reader: User | Player | None, up_to: int) -> None:
    notices_of(reader).filter(pk__lte=up_to).delete()
