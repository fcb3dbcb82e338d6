"""Who is online. It is kept in Postgres, so it holds across processes, and for polling too."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User

ON_SITE = timedelta(seconds=50)


def is_recent(seen_at: datetime | None, within: timedelta) -> bool:
    return seen_at is not None and timezone.now() - seen_at < within


def see_on_site(user_ids: Collection[int]) -> None:
    touch(User.objects.filter(pk__in=user_ids).exclude(seen_at__gt=timezone.now() - ON_SITE / 4))


@transaction.atomic
def touch(rows: QuerySet[Any], **also: object) -> None:
    # Locked rows are skipped, since waiting could deadlock. The next heartbeat updates them.
    free = rows.select_for_update(no_key=True, skip_locked=True).values("pk")
    rows.filter(pk__in=free).update(seen_at=timezone.now(), **also)
