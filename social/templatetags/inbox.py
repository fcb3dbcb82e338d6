from datetime import datetime

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import escape, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from accounts.models import Notice
from accounts.models.notices import SENDER
from accounts.players import current_player
from social.inbox.waiting import WaitingItem, games_with, waiting_for
from social.rooms.kinds import KINDS
from ui.templatetags.site import as_name

register = template.Library()
register.filter(games_with)

HOUR, DAY = 3600, 86400
MOST_NAMES = 5


@register.simple_tag
def waiting_items(request: HttpRequest) -> list[WaitingItem]:
    return waiting_for(current_player(request)).items


@register.simple_tag
def boards_with(request: HttpRequest, name: str) -> list[WaitingItem]:
    return [game for game in games_with(waiting_items(request), name) if game.kind == "coop"]


@register.filter
def in_words(notice: Notice) -> SafeString:
    return _naming(notice.wording, notice.sender.name if notice.sender else "")


@register.filter
def invitation_in_words(item: WaitingItem) -> SafeString:
    return _naming(str(KINDS[item.room_kind or ""].invitation), item.names[0])


def _naming(wording: str, name: str) -> SafeString:
    return SafeString(escape(wording).replace(SENDER, as_name(name)))


@register.filter
def as_names(names: list[str]) -> SafeString:
    shown = [*names[:MOST_NAMES], "…"] if len(names) > MOST_NAMES else names
    return format_html_join(", ", "{}", ([as_name(name)] for name in shown))


@register.filter
def time_left(end: datetime) -> str:
    seconds = (end - timezone.now()).total_seconds()
    if seconds >= DAY:
        days = round(seconds / DAY)
        return ngettext("%(count)s day left", "%(count)s days left", days) % {"count": days}
    if (hours := int(seconds // HOUR)) > 0:
        return ngettext("%(count)s hour left", "%(count)s hours left", hours) % {"count": hours}
    return gettext("Less than an hour left")


@register.filter
def time_ago(moment: datetime) -> str:
    seconds = int((timezone.now() - moment).total_seconds())
    if (days := seconds // DAY) > 0:
        return ngettext("%(count)s day ago", "%(count)s days ago", days) % {"count": days}
    if (hours := seconds // HOUR) > 0:
        return ngettext("%(count)s hour ago", "%(count)s hours ago", hours) % {"count": hours}
    if (minutes := seconds // 60) > 0:
        text = ngettext("%(count)s minute ago", "%(count)s minutes ago", minutes)
        return text % {"count": minutes}
    return gettext("Just now")
