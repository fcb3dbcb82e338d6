"""Putting up and taking down the announcement."""

from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from common.errors import Conflict, Malformed, NotAllowed
from moderation.actions.log import log
from moderation.models import Announcement

KEPT_AFTERWARDS = timedelta(days=90)


def on_show() -> Announcement | None:
    now = timezone.now()
    return Announcement.objects.filter(starts_at__lte=now, ends_at__gt=now).first()


@transaction.atomic
def announce(
    host: User, texts: dict[str, str], starts_at: datetime, ends_at: datetime
) -> Announcement:
    if not host.is_superuser:
        raise NotAllowed("Only a superuser can make an announcement.")
    now = timezone.now()
    starts_at = max(starts_at, now)
    if ends_at <= starts_at:
        raise Malformed("It must end after it starts, and in the future.")
    # A new one has no row to lock yet. This lock lets readers in.
    with connection.cursor() as cursor:
        cursor.execute("LOCK moderation_announcement IN SHARE ROW EXCLUSIVE MODE")
    others = Announcement.objects.exclude(ends_at=F("starts_at"))
    if clash := others.filter(starts_at__lt=ends_at, ends_at__gt=starts_at).first():
        raise Conflict(f"“{clash}” is on show for some of that time. End it, or change the times.")
    Announcement.objects.filter(ends_at__lt=now - KEPT_AFTERWARDS).delete()
    term = f"From {starts_at:%d %b %Y, %H:%M} to {ends_at:%d %b %Y, %H:%M} UTC"
    log(host, None, "announced", "\n".join(texts.values()), term)
    return Announcement.objects.create(texts=texts, starts_at=starts_at, ends_at=ends_at)


@transaction.atomic
def end(moderator: User, item: Announcement, reason: str) -> None:
    item = Announcement.objects.select_for_update().get(pk=item.pk)
    if item.is_over:
        raise Conflict("That announcement is already over.")
    log(moderator, None, "ended announcement", reason, str(item))
    item.ends_at = max(timezone.now(), item.starts_at)
    item.save()
