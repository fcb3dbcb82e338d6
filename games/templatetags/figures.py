import math

from django import template
from django.utils.translation import ngettext

from games.stats.records import SECONDS, Measure

register = template.Library()


@register.filter
def stopwatch(total: int | None) -> str:
    """Formats seconds as 1:35 or 2:01:35."""
    if total is None:
        return ""
    hours, rest = divmod(total, 3600)
    minutes, seconds = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def in_measure(value: int, measure: Measure) -> str:
    return stopwatch(value) if measure == SECONDS else str(value)


@register.filter
def narrowing(codes: int, at_first: int) -> float:
    """Returns a bar's width in percent, on a log scale so that the last few codes still show."""
    return round(3 + 97 * math.log(codes) / math.log(at_first), 1)


@register.filter
def guesses(cost: float) -> str:
    """Formats a cost with few digits, but never rounds it down to 0."""
    if not cost:
        return "0"
    return f"{cost:.1f}" if cost >= 0.95 else f"{max(cost, 0.01):.2f}"


@register.simple_tag
def guesses_and_time(guesses: int, seconds: int) -> str:
    wording = ngettext(
        "%(count)s guess, time %(time)s", "%(count)s guesses, time %(time)s", guesses
    )
    return wording % {"count": guesses, "time": stopwatch(seconds)}
