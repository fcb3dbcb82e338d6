from typing import Any, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field, create_model

from accounts.players import current_player, ensure_player
from common.api import responses
from common.rate_limits import address_of
from games.boards.schemas import DifficultyName
from games.engine import rules
from social.races import pairing
from social.races.models import Ticket
from social.rooms import rooms, snapshots

router = Router(tags=["rooms"])


class PairingIn(BaseModel):
    difficulty: DifficultyName = "easy"


class Waiting(BaseModel):
    status: Literal["idle", "waiting", "paired"]
    difficulty: str | None = None
    seconds: float = Field(default=0, description="How long the caller has waited.")
    others: int = Field(default=0, description="Who are waiting too, as yet too far off in rating.")
    bot: int | None = Field(default=None, description="The level of the bot on offer.")


RoomIfAny: Any = snapshots.schema() | None
PairingOut: Any = create_model("PairingOut", __base__=Waiting, room=(RoomIfAny, None))
PAIRING = responses(PairingOut)


@router.post("/pairing", response=PAIRING)
def ask_for_rival(request: HttpRequest, body: PairingIn | None = None) -> Waiting:
    rooms.FROM_ONE_ADDRESS.spend(address_of(request))
    level = rules.DIFFICULTIES[(body or PairingIn()).difficulty]
    return _describe(pairing.ask(ensure_player(request), level))


@router.get("/pairing", response=PAIRING)
def check_for_rival(request: HttpRequest) -> Waiting:
    """Ask every second or two. After five silent seconds, the caller is taken to have gone."""
    return _describe(pairing.check(current_player(request)))


@router.delete("/pairing", response=PAIRING)
def stop_waiting(request: HttpRequest, keep_place: bool = False) -> Waiting:
    """With `keep_place`, asking again within a minute carries on the same wait."""
    return _describe(pairing.cancel(current_player(request), keep_place=keep_place))


@router.post("/pairing/bot", response=PAIRING)
def take_offered_bot(request: HttpRequest) -> Waiting:
    return _describe(pairing.take_bot(ensure_player(request)))


def _describe(ticket: Ticket | None) -> Waiting:
    fields: dict[str, Any] = {"status": "idle"}
    if ticket and ticket.room_id:
        # This does not mark them as present, because they have not opened the race yet.
        room = snapshots.snapshot(rooms.find_seat(ticket.room_id, ticket.player))
        fields = {"status": "paired", "room": room}
    elif ticket:
        bot = pairing.bot_on_offer(ticket)
        fields = {
            "status": "waiting",
            "seconds": round(ticket.waited, 1),
            "others": pairing.others_waiting(ticket),
            "bot": bot.level if bot else None,
        }
    described: Waiting = PairingOut(difficulty=ticket and ticket.difficulty, **fields)
    return described
