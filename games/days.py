"""The daily calendar, which follows India Standard Time wherever the player or server is."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

ZONE = ZoneInfo("Asia/Kolkata")
DAY = timedelta(days=1)
GRACE = timedelta(hours=1)


def date_at(moment: datetime) -> date:
    return moment.astimezone(ZONE).date()


def today() -> date:
    return date_at(timezone.now())


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time.min, ZONE)


def deadline(day: date) -> datetime:
    """Returns the time at which an unfinished daily of that day is lost."""
    return end_of(day) + GRACE


def oldest_open_date() -> date:
    return date_at(timezone.now() - GRACE)
