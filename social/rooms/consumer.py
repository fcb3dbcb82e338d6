"""A room's socket: its snapshots, and the drafts and gestures that it passes on."""

from typing import Any

from pydantic import ValidationError

from common.throttles import TokenBucket
from social.live import broadcasts
from social.live.batches import in_thread
from social.live.broadcaster import Broadcaster
from social.live.consumers import SnapshotConsumer
from social.rooms import presence
from social.rooms.feed import RoomFeed, own_seat
from social.rooms.kinds import KINDS
from social.rooms.socket_messages import INCOMING, Draft, Message, Phrase, Point, Reaction
from social.signals import gesture_made

CUT_OFF = 1006  # This is the close code of a socket that was dropped rather than closed.


class RoomConsumer(SnapshotConsumer):
    broadcaster = Broadcaster(RoomFeed())

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.reactions = TokenBucket(burst=4, per_second=0.5)
        self.draft: Draft | None = None

    @property
    def allowed_messages(self) -> set[str]:
        return KINDS[self.subscription.latest["kind"]].socket_messages

    async def connect(self) -> None:
        await super().connect()
        if self.is_open and "draft" in self.allowed_messages:
            await self.pass_on({"type": "arrived"})

    async def arrived(self, event: dict[str, Any]) -> None:
        """Drafts are stored nowhere, so each socket repeats its own for a newcomer."""
        if self.is_open and self.draft and self.draft.pegs.strip("-"):
            await self.share(self.draft)

    async def hear(self, text: str) -> None:
        try:
            message = INCOMING.validate_json(text)
        except ValidationError:
            await super().hear(text)
            return
        if message.type not in self.allowed_messages:
            await self.refuse("not_allowed", "This kind of room does not take that message.")
        elif not isinstance(message, Draft) and not self.reactions.spend():
            await self.refuse("too_fast", "Wait a moment before you react again.")
        else:
            if isinstance(message, Draft):
                self.draft = message
            await self.share(message)
            if not isinstance(message, Draft):
                # A failure to count the gesture must not close the socket.
                await in_thread(gesture_made.send_robust)(
                    RoomConsumer, seat_id=own_seat(self.subscription.latest), **_gist(message)
                )

    async def share(self, message: Message) -> None:
        signed = message.model_dump() | {"seat": own_seat(self.subscription.latest)}
        await self.pass_on({"type": "relay", "message": signed})

    async def pass_on(self, event: dict[str, Any]) -> None:
        await broadcasts.send(broadcasts.room_group(self.subscription.room_id), event)

    async def relay(self, event: dict[str, Any]) -> None:
        await self.tell(event["message"])

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        self.broadcaster.remove(self)
        if self.joined and (room := self.subscription.latest):
            await in_thread(presence.lose_from_room)(own_seat(room), room["id"], code == CUT_OFF)


def _gist(gesture: Reaction | Phrase | Point) -> dict[str, str]:
    said = gesture.model_dump()
    return {"kind": gesture.type, "what": said.get("emoji") or said.get("phrase", "")}
