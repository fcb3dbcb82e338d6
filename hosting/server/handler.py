"""Django's ASGI handler, changed to free its thread and connection however a request ends."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.http import HttpResponseBase, StreamingHttpResponse

from common.errors import Refusal
from common.responses import anonymous_error_response
from hosting.middleware import PARSING_ERRORS
from hosting.server import concurrency, health
from hosting.stack import call_with_spare_stack


class Handler(ASGIHandler):
    """Runs a request in one trip to a pooled thread. Django starts a thread and makes four."""

    def __init__(self) -> None:
        # Middleware and view then run as one call that cannot be cancelled. A client that has left
        # will retry, and needs its session and receipt to have been saved.
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(concurrency.views.width + concurrency.health_checks.width)
        self.answer = sync_to_async(self._answer, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # daphne cancels a request soon after its client has left. That would skip the
        # clearing up, and leave the view's thread running with its connection.
        await asyncio.shield(self._serve(scope, receive, send))

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        is_a_check = scope["path"] in health.PATHS
        try:
            with await self.read_body(receive) as body:
                async with (
                    concurrency.health_checks.turn() if is_a_check else concurrency.turn_for(scope)
                ):
                    response = await self.answer(scope, body)
            if isinstance(response, StreamingHttpResponse):
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)
        except RequestAborted:
            pass
        except concurrency.Busy:
            await self.send_response(concurrency.refusal_for(scope), send)

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        try:
            signals.request_started.send(sender=type(self), scope=scope)
            try:
                request, refused = self.create_request(scope, body)
            except PARSING_ERRORS:  # The request has a malformed Content-Type.
                return anonymous_error_response(scope["path"], Refusal())
            response = call_with_spare_stack(self.get_response, request) if request else refused
            assert response is not None
            if not response.streaming:
                response.close()
            return response
        finally:
            connections.close_all()  # A slow reader must not hold a pooled connection.

    async def _stream(self, response: StreamingHttpResponse, receive: Any, send: Any) -> None:
        if isinstance(parts := response.streaming_content, Iterator):
            response.streaming_content = _one_at_a_time(parts)
        # In this context all sync code runs on one thread, which owns the database connection.
        async with ThreadSensitiveContext():
            try:
                async with concurrency.streams.turn():
                    sending = asyncio.create_task(self.send_response(response, send))
                    leaving = asyncio.create_task(receive())
                    await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
                    leaving.cancel()
                    sending.cancel()
                    with suppress(asyncio.CancelledError):
                        await sending
            finally:
                await sync_to_async(_close)(response)


def _close(response: StreamingHttpResponse) -> None:
    try:
        response.close()
    finally:
        connections.close_all()


async def _one_at_a_time(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would read all of a file or a plain iterator into memory before sending any."""
    while (part := await sync_to_async(lambda: next(parts, None))()) is not None:
        yield part
