from math import ceil, floor
from typing import Any

from django import template

from accounts.models import User
from leaderboards import rating_formula, ratings

register = template.Library()

RACES_DRAWN, GRID_STEP = 50, 50


@register.inclusion_tag("leaderboards/ratings/chart.html")
def rating_chart(user: User) -> dict[str, Any]:
    """Coordinates are percentages of the drawing, from its top left."""
    rating = getattr(user, "rating", None)
    if not (rating and rating.races):
        return {}
    settled = rating.races - rating_formula.PROVISIONAL_RACES
    # A provisional rating swings widely, so those races are not drawn.
    if settled <= 0:
        return {"rating": rating, "races_to_go": -settled}
    values = ratings.history_of(user, min(settled, RACES_DRAWN))
    low = GRID_STEP * floor(min(values) / GRID_STEP)
    top = max(low + GRID_STEP, GRID_STEP * ceil(max(values) / GRID_STEP))
    points = (
        f"{100 * index / (len(values) - 1):.1f},{100 * (top - value) / (top - low):.1f}"
        for index, value in enumerate(values)
    )
    return {
        "rating": rating,
        "first": values[0],
        "races": len(values) - 1,
        "low": low,
        "top": top,
        "points": " ".join(points),
    }
