"""Which searches run in the request, which go to the worker, and which are not tried."""

from django.utils.translation import gettext as _

from common.errors import Conflict
from games.engine import rules

LIGHT_CODES = 100  # With 120 codes, a hint can take a third of a second.
MOST_CODES = 50_000
OUT_OF_REACH = [name for name, level in rules.LEVELS.items() if level.variant.codes > MOST_CODES]


def is_light(variant: rules.Variant) -> bool:
    """Whether a search is quick enough to run in the request. Easy's is, thanks to its tables."""
    return variant == rules.EASY.variant or variant.codes <= LIGHT_CODES


def is_within_reach(variant: rules.Variant) -> bool:
    return variant.codes <= MOST_CODES


def check_within_reach(variant: rules.Variant) -> None:
    if not is_within_reach(variant):
        message = _(
            "This board has over 50,000 codes, which is too many for the review, the coach and"
            " the bots."
        )
        raise Conflict(message, "board_too_large")
