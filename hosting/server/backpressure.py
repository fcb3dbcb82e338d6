"""Sends a response no faster than its client reads, and drops a client that does not."""

import asyncio
import socket
from typing import Any

from twisted.web.http import HTTPChannel

UNREAD_SECONDS = 60.0
# By default the kernel buffers megabytes, and a slow reader then seems stalled for minutes.
KERNEL_BUFFER_BYTES = 128 * 1024
PIPELINED_BYTES = 256 * 1024


class BackpressureChannel(HTTPChannel):
    """One client's connection. daphne ignores Twisted's pauses, so `may_write` passes them on."""

    transport: Any

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.may_write = asyncio.Event()
        self.may_write.set()
        self.deadline: asyncio.TimerHandle | None = None

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)

    def rawDataReceived(self, data: bytes) -> None:
        super().rawDataReceived(data)
        # Twisted goes on reading requests, however far behind it is with the answers.
        if sum(map(len, self._dataBuffer)) > PIPELINED_BYTES:
            self.transport.abortConnection()

    def pauseProducing(self) -> None:
        super().pauseProducing()  # type: ignore[no-untyped-call]
        self.may_write.clear()
        self._start_deadline()

    def resumeProducing(self) -> None:
        self._stop_waiting()
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def loseConnection(self) -> None:
        self._start_deadline()  # Closing waits until everything is sent.
        super().loseConnection()  # type: ignore[no-untyped-call]

    def stopProducing(self) -> None:
        """Twisted calls this, and not `connectionLost`, once the connection is a WebSocket."""
        self._stop_waiting()
        super().stopProducing()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self._stop_waiting()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def _start_deadline(self) -> None:
        if self.deadline is None:
            loop = asyncio.get_running_loop()
            self.deadline = loop.call_later(UNREAD_SECONDS, self.transport.abortConnection)

    def _stop_waiting(self) -> None:
        if self.deadline:
            self.deadline.cancel()
        self.deadline = None
        self.may_write.set()
