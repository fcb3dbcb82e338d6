"""The base consumer. On each change it checks access again, and sends a whole snapshot."""

import json
import logging
from contextlib import suppress
from typing import Any, ClassVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from redis import RedisError

from accounts.socket_sessions import socket_sessions
from common.throttles import TokenBucket
from social.live import broadcasts
from social.live.batches import Batcher
from social.live.broadcaster import NO_ACCESS, TOO_FAST, TRY_LATER, Broadcaster
from social.live.feeds import Subscription

logger = logging.getLogger(__name__)

sessions = Batcher(socket_sessions)


class SnapshotConsumer(AsyncJsonWebsocketConsumer):
    broadcaster: ClassVar[Broadcaster]
    is_open = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.messages = TokenBucket(burst=30, per_second=10)
        self.joined: list[str] = []
        try:
            await super().__call__(scope, receive, send)
        except (RedisError, DatabaseError) as error:
            logger.warning("Closed a socket, so its browser will poll: %r", error)
            await send({"type": "websocket.close", "code": TRY_LATER})
        finally:
            self.is_open = False
            self.broadcaster.remove(self)
            for group in self.joined:
                with suppress(RedisError):
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Skips Channels' hop to a thread to close old connections, since `in_thread` does that."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        if not (session := (await sessions.ask([session_key])).get(session_key)):
            return await self.close()
        self.subscription = Subscription(session, **self.scope["url_route"]["kwargs"])
        feed = self.broadcaster.feed
        # It joins before the first read, so that no change can fall between the two.
        for group in feed.group(self.subscription), broadcasts.session_group(session_key):
            self.joined.append(group)
            await self.channel_layer.group_add(group, self.channel_name)
        if not (seen := await self.broadcaster.reader.ask([self.subscription])):
            return await self.close()
        await self.accept()
        self.is_open = True
        await self.broadcaster.show(self, seen[self.subscription])
        self.broadcaster.add(self)
        return None

    async def changed(self, event: dict[str, Any]) -> None:
        if self.is_open:
            self.broadcaster.refresh(self)

    async def signed_out(self, event: dict[str, Any]) -> None:
        await self.end(NO_ACCESS)

    async def receive(self, text_data: str | None = None, *args: Any, **kwargs: Any) -> None:
        if not self.messages.spend():
            await self.end(TOO_FAST)
        elif self.is_open:
            await self.hear(text_data or "")

    async def hear(self, text: str) -> None:
        await self.refuse("malformed", "This socket does not take that message.")

    @classmethod
    async def encode_json(cls, content: Any) -> str:
        return json.dumps(content, ensure_ascii=False, separators=(",", ":"))

    async def refuse(self, slug: str, message: str) -> None:
        await self.tell({"type": "error", "error": slug, "message": message})

    async def tell(self, message: dict[str, Any]) -> None:
        if self.is_open:
            await self.send_json(message)

    async def end(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            self.broadcaster.remove(self)
            await self.close(code)
