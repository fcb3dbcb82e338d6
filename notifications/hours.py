"""Quiet hours and the reminder's hour, in a player's own time zone."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

QUIET_FROM, QUIET_UNTIL = 21, 7


def today(zone: ZoneInfo) -> date:
    return timezone.localdate(timezone=zone)


def is_quiet(zone: ZoneInfo) -> bool:
    return not QUIET_UNTIL <= timezone.localtime(timezone=zone).hour < QUIET_FROM


def next_time(hour: int, zone: ZoneInfo) -> datetime:
    """The next time that it is this hour. If the clocks skip it, that is the hour after."""
    soonest = _at(today(zone), hour, zone)
    return soonest if soonest > timezone.now() else _at(today(zone) + timedelta(1), hour, zone)


def end_of_quiet(zone: ZoneInfo) -> datetime:
    return next_time(QUIET_UNTIL, zone)


def tomorrow_morning(zone: ZoneInfo) -> datetime:
    return _at(today(zone) + timedelta(1), QUIET_UNTIL, zone)


def _at(day: date, hour: int, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(hour), zone).astimezone(UTC)
