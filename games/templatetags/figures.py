import math

from django import template
from django.utils.translation import ngettext

register = template.Library()


@register.filter
def stopwatch(total: int | None) -> str:
    """Seconds as 1:35 or 2:01:35."""
    if total is None:
        return ""
    hours, rest = divmod(total, 3600)
    minutes, seconds = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def narrowing(codes: int, at_first: int) -> float:
    """A bar's width in percent. Each tenfold cut shortens it alike, so the last few still show."""
    return round(3 + 97 * math.log(codes) / math.log(at_first), 1)


@register.filter
def average(codes: float, beside: float | None = None) -> str:
    """Such as "4.5 codes", in as few digits as tell it from the figure it stands beside."""
    places = 0 if codes >= 20 else 1
    while beside is not None and places < 3 and round(codes, places) == round(beside, places):
        places += 1
    figure = f"{round(codes, places):,.{places}f}".removesuffix(".0")
    return f"{figure} {'code' if figure == '1' else 'codes'}"


@register.simple_tag
def guesses_and_time(guesses: int, seconds: int) -> str:
    wording = ngettext(
        "%(count)s guess, time %(time)s", "%(count)s guesses, time %(time)s", guesses
    )
    return wording % {"count": guesses, "time": stopwatch(seconds)}
