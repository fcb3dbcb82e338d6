"""Runs daphne with limits on the size of requests and messages.

This overrides private parts of daphne and Twisted, which test_library_internals.py lists.
"""

import gc
import json
import logging
import resource
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from common.database.base import TimeLimitedConnection
from common.errors import TooLarge
from hosting.errors import StartError
from hosting.local.ports import LOOPBACK
from hosting.server.backpressure import BackpressureChannel

logger = logging.getLogger(__name__)

LINGER_SECONDS = 2
# How long a request may outlast its client before daphne complains.
CLOSE_SECONDS = 30
# A phone that loses its signal counts as present until it misses a ping.
PING_AFTER_SECONDS, PING_EVERY_SECONDS, PONG_WITHIN_SECONDS = 14, 22, 13
SOCKET_MESSAGE_BYTES = 4096
OPEN_FILES = 65536
THREAD_TURN_SECONDS = 0.001
# With Twisted's 50, most of a class that arrives together would wait a second and retry.
BACKLOG = 1024


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body as it arrives. daphne would store all of it before Django looks."""

    received = 0
    refused = False

    def __init__(self, *args: Any) -> None:
        # Django reads the form. Twisted's own reading would be wasted, or fail on a strange one.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._refuse_above_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._refuse_above_limit(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.refused:
            self.transport.loseConnection()
        else:
            super().requestReceived(*request_line)

    def handle_exception(self, exception: Exception) -> None:
        if self._response_started:
            # It is too late for an error page. A broken connection shows that the response is cut.
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    def _refuse_above_limit(self, size: int) -> None:
        if self.refused or size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return
        self.refused = True
        body = json.dumps(TooLarge().as_json()).encode()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # Closing at once would reset the connection before the client has read the answer.
        self.channel.callLater(LINGER_SECONDS, self.transport.abortConnection)


class CappedChannel(BackpressureChannel):
    requestFactory: Any

    def connectionMade(self) -> None:
        self.requestFactory = CappedRequest  # daphne has just set its own.
        super().connectionMade()


class CappedSocket(WebSocketProtocol):  # type: ignore[misc]
    last_ping: float

    def serverSend(self, *args: Any) -> None:
        # A ping goes with a heartbeat, so that the server and the phone wake once for both.
        if self.state == self.STATE_OPEN and time.time() - self.last_ping > PING_AFTER_SECONDS:
            self._sendAutoPing()
            self.last_ping = time.time()
        # autobahn would apply the size limit in both directions.
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(*args)
        finally:
            self.maxMessagePayloadSize = SOCKET_MESSAGE_BYTES


class CappedServer(Server):  # type: ignore[misc]
    def ready(self, shared: socket.socket | None) -> None:
        self.ws_factory.protocol = CappedSocket
        self.http_factory.protocol = CappedChannel
        if shared:
            with shared:
                reactor.adoptStreamPort(shared.fileno(), shared.family, self.http_factory)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        # A request that is over has no channel, and neither has a WebSocket.
        if channel := getattr(protocol, "channel", None):
            await channel.may_write.wait()
        # A WebSocket that is closing refuses to send, before its consumer hears that it is closed.
        with suppress(Disconnected):
            await super().handle_reply(protocol, message)


def serve(host: str, port: int, own_port: int | None = None) -> None:
    if not settings.RATE_LIMITS:
        logger.warning("CODEBREAKER_RATE_LIMITS is off: there are no rate limits or lock-outs.")
    if not (settings.DEBUG or (settings.STATIC_ROOT / "staticfiles.json").exists()):
        raise StartError("The static files are not built. Run the `prepare` command first.")
    _allow_many_connections()
    # Only web processes get a pool. Forked workers and commands do better without one.
    connection.settings_dict["OPTIONS"]["pool"] = settings.DATABASE_POOL | {
        "connection_class": TimeLimitedConnection
    }
    own = {"host": LOOPBACK, "port": own_port} if own_port else {"host": host, "port": port}
    server = CappedServer(
        import_string(settings.ASGI_APPLICATION),
        endpoints=[f"{build_endpoint_description_strings(**own)[0]}:backlog={BACKLOG}"],
        server_name="",
        application_close_timeout=CLOSE_SECONDS,
        ping_interval=PING_EVERY_SECONDS,
        ping_timeout=PONG_WITHIN_SECONDS,
        websocket_max_message_size=SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=SOCKET_MESSAGE_BYTES,
    )
    server.ready_callable = partial(server.ready, _shared(host, port) if own_port else None)
    # Start-up's objects are never freed, and collecting them would pause every request.
    gc.freeze()
    # A request that holds a room's lock waits this long for its turn after each of its queries.
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    server.run()


def _shared(host: str, port: int) -> socket.socket:
    """Opens a port that several processes share. The kernel spreads connections among them."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, backlog=BACKLOG, reuse_port=True, dualstack_ipv6=":" in host
    )
    listener.setblocking(False)
    return listener


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
