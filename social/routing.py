"""Which sockets there are, and who is turned away at the handshake."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import AllowedHostsOriginValidator, WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from common.errors import TooFast
from social.inbox.consumer import InboxConsumer
from social.live.limits import place_for
from social.rooms.consumer import RoomConsumer

deny: Any = WebsocketDenier.as_asgi()
routes: list[Any] = [
    path("ws/rooms/<uuid:room_id>", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/inbox", InboxConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", deny),
]
router: Any = URLRouter(routes)


async def within_limits(scope: Any, receive: Any, send: Any) -> None:
    try:
        with place_for(scope):
            await router(scope, receive, send)
    except TooFast:
        await deny(scope, receive, send)


from_allowed_hosts: Any = AllowedHostsOriginValidator(CookieMiddleware(within_limits))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    """Another port of an allowed host is another site, so the origin must also be this one."""
    headers = dict(scope["headers"])
    is_ours = headers.get(b"origin", b"").partition(b"://")[2] == headers.get(b"host")
    await (from_allowed_hosts if is_ours else deny)(scope, receive, send)
