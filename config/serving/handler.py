"""Django's ASGI handler, made to give back a turn and a connection however a request ends."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack
from typing import IO, Any, cast

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from common.refusal_pages import respond_to_anyone
from common.refusals import Refusal
from config.serving import health, turns
from config.serving.screening import PARSING_ERRORS

logger = logging.getLogger(__name__)


class Handler(ASGIHandler):
    def __init__(self) -> None:
        # Middleware and view then run as one call on one thread, which nothing can cut short. A
        # client that has left will ask again, and needs its session and receipt to be saved.
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # daphne cancels a request soon after its client has left. That would skip the
        # clearing up, and leave the view's thread running with its connection.
        await asyncio.shield(self._serve(scope, receive, send))

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        turn, closers = turns.Turn(), ExitStack()
        closers.callback(connections.close_all)
        lane = turns.health_checks if scope["path"] in health.PATHS else turns.views
        is_form = scope["method"] == "POST" and not scope["path"].startswith("/api/")
        try:
            await turn.take(lane, is_form=is_form)
            # Inside it, all the sync code runs on one thread, which owns the connection.
            async with ThreadSensitiveContext():
                try:
                    await self.handle(scope | {"turn": turn, "closers": closers}, receive, send)
                finally:
                    await sync_to_async(closers.close)()
        except turns.Busy as refusal:
            logger.warning("Turned a request away: it had waited too long for its turn.")
            await self.send_response(respond_to_anyone(scope["path"], refusal), send)
        finally:
            turn.end()

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        try:
            return super().create_request(scope, body_file)
        except PARSING_ERRORS:  # From its Content-Type.
            return None, respond_to_anyone(scope["path"], Refusal())

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        scope = cast(ASGIRequest, request).scope
        response = await sync_to_async(self._answer)(request)
        scope["turn"].end()
        if isinstance(response, StreamingHttpResponse):
            scope["closers"].callback(_close, response)
            if isinstance(parts := response.streaming_content, Iterator):
                response.streaming_content = _one_at_a_time(parts)
            await scope["turn"].take(turns.streams)
        return response

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            connections.close_all()  # Sending goes at the reader's pace.


def _close(response: StreamingHttpResponse) -> None:
    """Django does not close a stream that breaks, or that is never begun."""
    if not response.closed:
        response.close()


async def _one_at_a_time(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would read all of a file or a plain iterator into memory before sending any."""
    while (part := await sync_to_async(lambda: next(parts, None))()) is not None:
        yield part
