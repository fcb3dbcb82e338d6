"""The shape of the API's answers."""

from typing import Any

from ninja import Schema


class ErrorOut(Schema):
    error: str
    message: str


def answers(success: Any, pending: Any = None) -> dict[Any, Any]:
    """A route's documented answers: its own, and the errors that any route may give."""
    own = {200: success, 202: pending} if pending else {200: success}
    return {**own, frozenset({401, 403, 404, 409, 413, 422, 429, 503}): ErrorOut}
