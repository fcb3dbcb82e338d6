"""Which searches run in the request. The others go to the worker, and never slow a guess."""

from games import rules

LIGHT_CODES = 1296


def is_light(variant: rules.Variant) -> bool:
    """An Easy search costs about as much as a guess does."""
    return bool(variant.colours**variant.pegs <= LIGHT_CODES)
