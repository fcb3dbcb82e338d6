"""Hands heavy searches to the Celery worker, so that they never slow a guess."""

from games import rules

LIGHT_CODES = 1296


def is_light(variant: rules.Variant) -> bool:
    """An Easy search costs about as much as a guess does."""
    return bool(variant.colours**variant.pegs <= LIGHT_CODES)
