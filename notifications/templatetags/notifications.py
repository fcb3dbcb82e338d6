from typing import Any

from django import template
from django.template import Context

from accounts import players
from notifications.api import notifications_of
from notifications.models import DAILY

register = template.Library()


@register.inclusion_tag("notifications/offer.html", takes_context=True)
def offer_notifications(context: Context, question: str, *promised: str) -> dict[str, Any]:
    """Its script shows the offer only where notifications could work, and are not on yet.

    Accepting turns on the switches that are named, or else all but the daily reminder.
    """
    request = context["request"]
    state = notifications_of(request, players.current_player(request))
    switches = promised or [name for name in state.switches if name != DAILY]
    return {"question": question, "promised": switches, "state": state.model_dump()}
