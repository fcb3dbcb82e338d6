"""Who leads a game night, over the rounds that have ended."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from pydantic import BaseModel, Field

from accounts.models import FORMER_PLAYER
from social.game_nights.models import Night, PartyEntry
from social.rooms import models


class Standing(BaseModel):
    seat: int
    name: str
    former: bool = Field(description="Their account is gone, and so is their name.")
    rank: int = Field(description="Shared only if both score and time are equal.")
    score: int
    seconds: float = Field(description="A round that was not cracked counts its whole limit.")
    guesses: list[int | None] = Field(description="For each round; null if it was not cracked.")


class RoundResult(NamedTuple):
    guesses: int | None
    time: timedelta


def names_in(night: Night) -> dict[int, str | None]:
    """Returns names by seat, without removed players. A deleted player's name is None."""
    wanted = ["night", "seat", "namesake", *models.NAME_FIELDS]
    lines = list(night.lines.filter(removed=False).select_related("player__user").only(*wanted))
    named = {line.seat: (line.player, line.namesake) for line in lines if line.player}
    distinct = dict(zip(named, models.tell_apart(named.values()), strict=True))
    return {line.seat: distinct.get(line.seat) for line in lines}


def standings_of(night: Night) -> list[Standing]:
    """Ranks everybody who has been dealt a board, unless the host removed them."""
    ended = night.latest.number - bool(night.in_play) if night.latest else 0
    if not ended:
        return []
    wins: dict[int, dict[int, RoundResult]] = defaultdict(dict)
    entries = PartyEntry.objects.filter(round__night=night).exclude(time=None)
    columns = ["line__seat", "round__number", "guesses", "time"]
    for seat, number, guesses, time in entries.values_list(*columns):
        wins[seat][number] = RoundResult(guesses, time)

    # A loss counts the whole time limit, or giving up at once would win a tie.
    loss = RoundResult(None, night.time_limit)
    lost_score = night.level.score(won=False, guesses=0)
    table = []
    for seat, name in names_in(night).items():
        runs = [wins[seat].get(number, loss) for number in range(1, ended + 1)]
        table.append(
            Standing(
                seat=seat,
                name=name or str(FORMER_PLAYER),
                former=name is None,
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
