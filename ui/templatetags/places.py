"""The navigation bar's five hubs, and the cards on them."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.text import Text


@dataclass(frozen=True)
class Hub:
    route: str
    label: Text
    icon: str
    folders: str = ""
    """The first path segments of the pages that belong to this hub."""

    def holds(self, path: str) -> bool:
        return (path.split("/")[1] or "daily") in self.folders.split()


HUBS = [
    Hub(
        "games",
        pgettext_lazy("place", "Play"),
        "play",
        "games daily play archive practice retries set-work",
    ),
    Hub("learn", _("Learn"), "bulb", "learn lessons puzzles help first-game"),
    Hub(
        "together",
        _("Together"),
        "people",
        "together quick-race bots join race game-night shared-board rooms challenges duel"
        " friends players matches inbox clubs classes",
    ),
    Hub("standings", _("Standings"), "podium", "standings leaderboards"),
    Hub("you", _("You"), "smile", "you stats settings accounts"),
]
# The hubs need the server, so offline pages link to other offline pages instead.
OFFLINE = [
    Hub("daily", _("Daily"), "play"),
    Hub("practice", _("Practice"), "check"),
    Hub("duel", _("Duel"), "people"),
    Hub("lessons", _("Lessons"), "flag"),
    Hub("help", _("Help"), "bulb"),
]


register = template.Library()


@register.inclusion_tag("site/places.html", takes_context=True)
def places(context: Context) -> dict[str, Any]:
    path = context["request"].path if "request" in context else "/-"
    return {
        "places": [
            (place, reverse(place.route), place.holds(path))
            for place in (OFFLINE if context.get("offline") else HUBS)
        ],
    }


@register.simple_block_tag
def card(content: str, url: str, title: str, picture: str, action: str = "") -> SafeString:
    """A link on a hub, with one of `hubs/pictures/`. A hub's main card has an `action`."""
    context = {"text": content, "url": url, "title": title, "picture": picture, "action": action}
    return render_to_string("hubs/card.html", context)
