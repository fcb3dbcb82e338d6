"""How many sockets one browser or address may have. A browser that is refused polls instead."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings

from common.addresses import client_address
from common.refusals import TooFast
from common.throttles import Throttle

HANDSHAKES = Throttle(burst=1000, per_second=20)
OPEN_PER_ADDRESS, OPEN_PER_SESSION = 1000, 30

open_sockets = Counter[str]()


@contextmanager
def place_for(scope: Any) -> Iterator[None]:
    """Held for as long as the socket is open. Raises `TooFast` if there is none."""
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
