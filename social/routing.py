"""Which sockets there are, and who is turned away at the handshake."""

from collections import Counter
from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import AllowedHostsOriginValidator, WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import path, re_path

from accounts.addresses import client_address
from accounts.refusals import TooFast
from accounts.throttles import Throttle
from social.consumers import InboxConsumer, RoomConsumer

HANDSHAKES = Throttle(burst=1000, per_second=20)
OPEN_PER_ADDRESS, OPEN_PER_SESSION = 1000, 30

deny: Any = WebsocketDenier.as_asgi()
routes: list[Any] = [
    path("ws/rooms/<uuid:room_id>", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/inbox", InboxConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", deny),
]
router: Any = URLRouter(routes)
open_sockets = Counter[str]()


async def within_limits(scope: Any, receive: Any, send: Any) -> None:
    """A browser that is refused polls instead, so it can still play."""
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    address = client_address(scope["client"][0], forwarded.decode("latin-1"))
    session = f"session {scope['cookies'].get(settings.SESSION_COOKIE_NAME)}"
    try:
        HANDSHAKES.spend(address)
    except TooFast:
        await deny(scope, receive, send)
        return
    open_sockets.update([address, session])
    try:
        is_crowded = (
            open_sockets[address] > OPEN_PER_ADDRESS or open_sockets[session] > OPEN_PER_SESSION
        )
        await (deny if is_crowded and settings.RATE_LIMITS else router)(scope, receive, send)
    finally:
        for who in address, session:
            open_sockets[who] -= 1
            if not open_sockets[who]:
                del open_sockets[who]


from_allowed_hosts: Any = AllowedHostsOriginValidator(CookieMiddleware(within_limits))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    """Another port of an allowed host is another site, so the origin must also be this one."""
    headers = dict(scope["headers"])
    is_ours = headers.get(b"origin", b"").partition(b"://")[2] == headers.get(b"host")
    await (from_allowed_hosts if is_ours else deny)(scope, receive, send)
