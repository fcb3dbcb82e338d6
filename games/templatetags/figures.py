from django import template

register = template.Library()


@register.filter
def stopwatch(total: int | None) -> str:
    """Seconds as 1:35 or 2:01:35."""
    if total is None:
        return ""
    hours, rest = divmod(total, 3600)
    minutes, seconds = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
