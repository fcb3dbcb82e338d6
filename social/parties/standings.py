"""Who leads a game night, over the rounds that have ended."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from pydantic import BaseModel, Field

from social.parties.models import Party, PartyEntry
from social.rooms.models import Seat


class Standing(BaseModel):
    seat: int
    name: str
    rank: int = Field(description="Shared only if both score and time are equal.")
    score: int
    seconds: float = Field(description="A round that was not cracked counts its whole limit.")
    guesses: list[int | None] = Field(description="For each round; null if it was not cracked.")


class Run(NamedTuple):
    guesses: int | None
    time: timedelta


def standings_of(party: Party) -> list[Standing]:
    """Of everybody who has been dealt a board, unless the host removed them."""
    ended = party.latest.number - bool(party.in_play) if party.latest else 0
    if not ended:
        return []
    wins: dict[int, dict[int, Run]] = defaultdict(dict)
    entries = PartyEntry.objects.filter(round__party=party)
    for seat_id, number, guesses, time in entries.values_list(
        "seat", "round__number", "guesses", "time"
    ):
        wins[seat_id] |= {number: Run(guesses, time)} if time is not None else {}

    # The whole limit, or giving up at once would win a tie.
    loss = Run(None, party.time_limit)
    lost_score = party.room.level.score(won=False, guesses=0)
    table = []
    for seat in party.room.everyone:
        if seat.pk in wins and seat.state != Seat.State.REMOVED:
            runs = [wins[seat.pk].get(number, loss) for number in range(1, ended + 1)]
            table.append(
                Standing(
                    seat=seat.pk,
                    name=seat.name,
                    rank=0,
                    score=sum(run.guesses or lost_score for run in runs),
                    seconds=round(sum((run.time for run in runs), timedelta()).total_seconds(), 3),
                    guesses=[run.guesses for run in runs],
                )
            )
    totals = sorted((each.score, each.seconds) for each in table)
    for each in table:
        each.rank = totals.index((each.score, each.seconds)) + 1
    return sorted(table, key=lambda each: each.rank)
