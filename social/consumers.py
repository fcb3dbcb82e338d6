"""Sockets. Each sends its viewer a whole snapshot when something changes, checking access anew."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, ClassVar, ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from pydantic import ValidationError
from redis import RedisError

from accounts import players
from accounts.refusals import NeedsAccount, Refusal
from social import inbox, presence, publishing, snapshots
from social.models import Kind
from social.socket_messages import INCOMING, Allowance, Draft

logger = logging.getLogger(__name__)

NO_ACCESS, TOO_FAST, TRY_LATER = 4403, 4429, 4503

P = ParamSpec("P")
R = TypeVar("R")


def in_own_thread(function: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    """By default every socket would share one thread, and wait for the slowest query."""
    return DatabaseSyncToAsync(function, thread_sensitive=False)


class SnapshotConsumer(AsyncJsonWebsocketConsumer):
    name: ClassVar[str]
    heartbeat_seconds: ClassVar[int]

    def read(self) -> tuple[str, dict[str, Any]]:
        """The group to listen to and what the viewer may see. A `Refusal` ends the socket."""
        raise NotImplementedError

    def fingerprint(self, snapshot: dict[str, Any]) -> object:
        """Equal for snapshots with the same news."""
        return snapshot

    def heartbeat(self) -> dict[str, Any]:
        return {"type": "heartbeat"}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self.latest: dict[str, Any] = {}
        self.is_open = False
        self.one_at_a_time = asyncio.Lock()
        self.messages = Allowance(burst=30, per_second=10)
        self.joined: list[str] = []
        self.pulse: asyncio.Task[None] | None = None
        try:
            await super().__call__(scope, receive, send)
        except (RedisError, DatabaseError) as error:
            logger.warning("Closed a socket, so its browser will poll: %r", error)
            await send({"type": "websocket.close", "code": TRY_LATER})
        finally:
            if self.pulse:
                self.pulse.cancel()
            for group in self.joined:
                with suppress(RedisError):
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def connect(self) -> None:
        try:
            topic, _ = await in_own_thread(self.read)()
        except Refusal:
            await self.close()
            return
        for group in topic, publishing.session_group(self.session_key):
            self.joined.append(group)
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        self.is_open = True
        await self.refresh()  # Read again, since a change before joining was not heard.
        self.pulse = asyncio.create_task(self.beat())

    async def beat(self) -> None:
        """Catches whatever Redis has failed to deliver."""
        while self.is_open:
            await asyncio.sleep(self.heartbeat_seconds)
            await self.refresh()
            await self.tell(self.heartbeat())

    async def refresh(self) -> None:
        async with self.one_at_a_time:
            try:
                _, snapshot = await in_own_thread(self.read)()
            except (Refusal, DatabaseError) as error:
                await self.end(NO_ACCESS if isinstance(error, Refusal) else TRY_LATER)
                return
            if not self.latest or self.fingerprint(snapshot) != self.fingerprint(self.latest):
                self.latest = snapshot
                await self.tell({"type": self.name, self.name: snapshot})

    async def changed(self, event: dict[str, Any]) -> None:
        if self.is_open:
            await self.refresh()

    async def signed_out(self, event: dict[str, Any]) -> None:
        await self.end(NO_ACCESS)

    async def receive(self, text_data: str | None = None, *args: Any, **kwargs: Any) -> None:
        if not self.messages.spend():
            await self.end(TOO_FAST)
        elif self.is_open:
            await self.hear(text_data or "")

    async def hear(self, text: str) -> None:
        await self.refuse("malformed", "This socket does not take that message.")

    async def refuse(self, slug: str, message: str) -> None:
        await self.tell({"type": "error", "error": slug, "message": message})

    async def tell(self, message: dict[str, Any]) -> None:
        if self.is_open:
            await self.send_json(message)

    async def end(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            await self.close(code)


class InboxConsumer(SnapshotConsumer):
    name = "inbox"
    heartbeat_seconds = 20

    def read(self) -> tuple[str, dict[str, Any]]:
        if not (user := players.member_of_session(self.session_key)):
            raise NeedsAccount
        return publishing.member_group(user.pk), inbox.look(user).model_dump(mode="json")


class RoomConsumer(SnapshotConsumer):
    name = "room"
    heartbeat_seconds = 8

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.reactions = Allowance(burst=4, per_second=0.5)

    @property
    def seat(self) -> int:
        return int(next(player["seat"] for player in self.latest["players"] if player["you"]))

    def read(self) -> tuple[str, dict[str, Any]]:
        room_id = self.scope["url_route"]["kwargs"]["room_id"]
        room = snapshots.look(room_id, players.player_of_session(self.session_key))
        return publishing.room_group(room_id), room.model_dump(mode="json")

    def fingerprint(self, snapshot: dict[str, Any]) -> object:
        return snapshot["version"], [player["online"] for player in snapshot["players"]]

    def heartbeat(self) -> dict[str, Any]:
        return super().heartbeat() | {"version": self.latest["version"]}

    async def hear(self, text: str) -> None:
        try:
            message = INCOMING.validate_json(text)
        except ValidationError:
            await super().hear(text)
            return
        if isinstance(message, Draft) and self.latest["kind"] != Kind.COOP:
            await self.refuse("not_allowed", "Only a shared board shows drafts.")
        elif not isinstance(message, Draft) and not self.reactions.spend():
            await self.refuse("too_fast", "Wait a moment before you react again.")
        else:
            relayed = {"type": "relay", "message": message.model_dump() | {"seat": self.seat}}
            await publishing.send(publishing.room_group(self.latest["id"]), relayed)

    async def relay(self, event: dict[str, Any]) -> None:
        await self.tell(event["message"])

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        if self.latest:
            await in_own_thread(presence.lose_from_room)(self.seat, self.latest["id"])
