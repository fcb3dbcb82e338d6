"""The download of everything the site holds about a player, as streamed JSON."""

import json
import threading
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts import player_data, players, preferences
from accounts.models import Player
from common.rate_limits import RateLimit

DOWNLOADS = RateLimit(
    "downloads",
    5,
    timedelta(hours=1),
    _("That is five downloads. Try again in an hour."),
)
PIECES_AT_A_TIME = 100
HEADERS = {"Content-Disposition": 'attachment; filename="code-breaker.json"'}

# Downloads take turns, so that together they load the server no more than one request.
one_at_a_time = threading.Lock()


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    user, player = players.member(request), players.current_player(request)
    if player and request.method == "GET":
        DOWNLOADS.spend(player.pk)
    document = _gather(player or Player(user=user))
    document["settings"] = preferences.current(request).model_dump()
    return StreamingHttpResponse(
        iter(partial(_take_some, _encode(document)), ""),
        content_type="application/json",
        headers=HEADERS,
    )


def _gather(player: Player) -> dict[str, Any]:
    document: dict[str, Any] = {"exported_at": timezone.now(), "account": None}
    for handler in player_data.handlers():
        for name, value in handler.export(player).items():
            earlier = document.get(name)
            document[name] = earlier | value if earlier else value
    return document


def _encode(document: dict[str, Any]) -> Iterator[str]:
    """Yields JSON, with one line for each field and for each item of an iterator."""
    encode = DjangoJSONEncoder().encode
    for place, (name, value) in enumerate(document.items()):
        yield f"{',' if place else '{'}\n{json.dumps(name)}: "
        if isinstance(value, Iterator):
            yield "["
            for number, item in enumerate(value):
                yield f"{',' if number else ''}\n {encode(item)}"
            yield "]"
        else:
            yield encode(value)
    yield "\n}\n"


def _take_some(pieces: Iterator[str]) -> str:
    with one_at_a_time:
        try:
            return "".join(islice(pieces, PIECES_AT_A_TIME))
        finally:
            if not connection.in_atomic_block:
                connection.close()  # A slow reader must not hold a pooled connection.
