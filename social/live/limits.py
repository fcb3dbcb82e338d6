"""How many sockets one browser or address may have. A browser that is refused polls instead."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings

from common.errors import TooFast
from common.rate_limits import client_address
from common.throttles import Throttle


def share_of(limit: int) -> int:
    """New connections are spread evenly over the web processes, so each holds its own share."""
    return math.ceil(limit / settings.WEB_PROCESSES)


HANDSHAKES = Throttle(burst=share_of(1000), per_second=share_of(20))
OPEN_PER_ADDRESS, OPEN_PER_SESSION = share_of(1000), share_of(30)

open_sockets = Counter[str]()


@contextmanager
def place_for(scope: Any) -> Iterator[None]:
    """Counts a socket for as long as it is open. Raises `TooFast` if there are too many."""
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    address = client_address(scope["client"][0], forwarded.decode("latin-1"))
    session = f"session {scope['cookies'].get(settings.SESSION_COOKIE_NAME)}"
    HANDSHAKES.spend(address)
    limits = {address: OPEN_PER_ADDRESS, session: OPEN_PER_SESSION}
    if settings.RATE_LIMITS and any(open_sockets[who] >= most for who, most in limits.items()):
        raise TooFast
    open_sockets.update(list(limits))
    try:
        yield
    finally:
        for who in limits:
            open_sockets[who] -= 1
            if not open_sockets[who]:
                del open_sockets[who]
