"""Declaring a race, with all that follows from it. Its room is locked."""

from uuid import UUID

from django.db.models import Count
from pydantic import BaseModel

from accounts.models import Player
from games.bots.characters import BOTS
from leaderboards.ratings import service as ratings
from social.races.models import BeatenBot, Matchup, RaceRecord
from social.races.rules import Verdict
from social.rooms.models import Outcome, Phase, Room, Seat

Pair = tuple[UUID, UUID]  # A player and their rival.
SCORES: dict[str, float] = {Outcome.WON: 1, Outcome.DRAW: 0.5, Outcome.LOST: 0}


def declare(room: Room, matchup: Matchup | None, seats: list[Seat], verdict: Verdict) -> None:
    """A winner beyond the seats is the bot."""
    room.status, room.reason = Phase.FINISHED, verdict.reason
    for index, seat in enumerate(seats):
        decided = Outcome.WON if index == verdict.winner else Outcome.LOST
        seat.outcome = Outcome.DRAW if verdict.winner is None else decided
        seat.save(update_fields=["outcome"])
        RaceRecord.objects.bulk_create(
            RaceRecord(player_id=seat.player_id, rival_id=rival.player_id, outcome=seat.outcome)
            for rival in seats
            if rival != seat
        )
    if matchup and seats:
        if matchup.bot and seats[0].outcome == Outcome.WON:
            BeatenBot.objects.get_or_create(player_id=seats[0].player_id, bot=matchup.bot)
        if matchup.is_rated:
            _rate(matchup, seats)


def _rate(matchup: Matchup, seats: list[Seat]) -> None:
    members = [seat.player.user_id for seat in seats if seat.player.user_id]
    score = SCORES[seats[0].outcome]
    if matchup.bot:
        ratings.rate_against_bot(matchup.race, members[0], BOTS[matchup.bot], score)
    elif len(members) == 2:
        ratings.rate_pair(matchup.race, members[0], members[1], score)


class HeadToHead(BaseModel):
    won: int = 0
    lost: int = 0
    draw: int = 0


def head_to_head(player: Player, rival: Player) -> HeadToHead:
    return head_to_heads([(player.pk, rival.pk)])[player.pk, rival.pk]


def head_to_heads(pairs: list[Pair]) -> dict[Pair, HeadToHead]:
    found = {pair: HeadToHead() for pair in pairs}
    records = RaceRecord.objects.filter(
        player__in={player for player, _ in pairs}, rival__in={rival for _, rival in pairs}
    )
    for player, rival, outcome, count in records.values_list("player", "rival", "outcome").annotate(
        Count("pk")
    ):
        if (player, rival) in found:
            setattr(found[player, rival], outcome, count)
    return found
