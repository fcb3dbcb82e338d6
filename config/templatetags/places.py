from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from config.places.places import OFFLINE, PLACES

register = template.Library()


@register.inclusion_tag("site/places.html", takes_context=True)
def places(context: Context) -> dict[str, Any]:
    path = context["request"].path if "request" in context else "/-"
    return {
        "places": [
            (place, reverse(place.route), place.holds(path))
            for place in (OFFLINE if context.get("offline") else PLACES)
        ],
        "waiting": context.get("waiting"),
    }


@register.simple_block_tag
def card(
    content: str, url: str, title: str, art: str, state: str = "", live: bool = False
) -> SafeString:
    """A link on a hub. `art` is rows of colours, as in "12 3-": - is a hole and . a gap.

    `state` is a line on how things stand, and `live` makes it stand out.
    """
    context = {"text": content, "url": url, "title": title, "state": state, "live": live}
    return render_to_string("hubs/card.html", context | {"rows": art.split()})
