"""How unlikely a run of rounds is for an honest player. No Django.

Each test bets on a kind of cheating, at odds that are fair if the player is honest. A new stake
of 1 is added every round, so a cheat who begins late is caught as soon as one who begins at once.
Honest play then takes the pot past `odds * ROUNDS` within `ROUNDS` rounds for at most one player
in `odds` (Doob's inequality). For luck, that holds whatever the player's skill.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import prod

from games.engine.solver.review import RowReview

ROUNDS = 100
# Three tests at these odds flag at most one honest player in 1,000 between them.
FLAG_AT = 3000
LONG_SHOT = 10

QUICK_SECONDS, INSTANT_SECONDS = 3, 1
# A shorter round can be played from memory.
FEWEST_ROWS = 4
# These are assumed limits on what a person can do. Unlike the odds of luck, they are not proved.
HUMAN_SHARE_PERFECT, HUMAN_SHARE_INSTANT = 1 / 5, 1 / 100
MACHINE_SHARE = 0.9


@dataclass(frozen=True)
class Round:
    rows: Sequence[RowReview]
    won: bool
    seconds: float
    """This is the time from the first row to the last."""
    assisted: bool = False

    @property
    def is_timed(self) -> bool:
        return len(self.rows) >= FEWEST_ROWS and not self.assisted

    @property
    def pace(self) -> float:
        return self.seconds / (len(self.rows) - 1)

    @cached_property
    def is_quick_and_perfect(self) -> bool:
        has_slip = any(row.slip for row in self.rows[1:])
        return self.is_timed and self.won and self.pace <= QUICK_SECONDS and not has_slip

    @cached_property
    def is_instant(self) -> bool:
        return self.is_timed and self.won and self.pace < INSTANT_SECONDS

    @cached_property
    def luck_returns(self) -> list[float]:
        """What a stake of 1 becomes on each of `LUCK_BETS`."""
        return [bet(self) for bet in LUCK_BETS]


def _wins_on(turns: range, stake: float, played: Round) -> float:
    """A guess that fits the clues is right once in as many times as there are codes left."""
    return prod(
        1 - stake + (stake * row.before if played.won and row is played.rows[-1] else 0)
        for row in played.rows
        if row.possible and row.turn in turns
    )


def _gets_kind_clues(played: Round) -> float:
    """A row's luck averages 50. Half a point comes off, because it was rounded."""
    return prod(0.5 + (row.luck - 0.5) / 100 for row in played.rows if row.luck is not None)


LUCK_BETS: list[Callable[[Round], float]] = [
    *(partial(_wins_on, range(n, n + 1), stake) for n in (1, 2, 3, 4) for stake in (0.1, 0.6)),
    *(partial(_wins_on, range(2, 99), stake) for stake in (0.05, 0.3)),
    _gets_kind_clues,
]


@dataclass(frozen=True)
class Odds:
    """Honest play looks like this for at most one player in so many."""

    luck: float
    perfect: float
    instant: float


def odds_by_round(rounds: Iterable[Round]) -> Iterable[Odds]:
    """Takes rounds from the oldest, and yields the odds after each."""
    lucky, perfect, instant = [0.0] * len(LUCK_BETS), 0.0, 0.0
    for played in rounds:
        lucky = [_bet(*each) for each in zip(lucky, played.luck_returns, strict=True)]
        if played.is_timed:
            perfect = _bet(perfect, _return(played.is_quick_and_perfect, HUMAN_SHARE_PERFECT))
            instant = _bet(instant, _return(played.is_instant, HUMAN_SHARE_INSTANT))
        yield Odds(sum(lucky) / len(lucky) / ROUNDS, perfect / ROUNDS, instant / ROUNDS)


def _bet(pot: float, returned: float) -> float:
    return min((pot + 1) * returned, 1e100)


def _return(happened: bool, human_share: float) -> float:
    return MACHINE_SHARE / human_share if happened else (1 - MACHINE_SHARE) / (1 - human_share)


def findings(rounds: Sequence[Round]) -> list[str]:
    """A sentence or two for each test that these rounds fail, for a moderator."""
    history = list(odds_by_round(rounds))
    luck, perfect, instant = (
        max((getattr(odds, test) for odds in history), default=0)
        for test in ("luck", "perfect", "instant")
    )
    among, found = f"Of {len(rounds)} recent rounds,", []
    if luck >= FLAG_AT:
        long_shots = sum(r.won and r.rows[-1].before >= LONG_SHOT for r in rounds)
        expected = sum(
            1 / row.before
            for played in rounds
            for row in played.rows
            if row.possible and row.before >= LONG_SHOT
        )
        found.append(
            f"Luck beyond chance, as if the code was known. {among} {long_shots} were won while"
            f" {LONG_SHOT} or more codes still fitted the clues, where chance gives"
            f" {expected:.1f}. Fewer than {_one_in(luck)} honest players are this lucky."
        )
    if perfect >= FLAG_AT:
        count = sum(played.is_quick_and_perfect for played in rounds)
        found.append(
            f"Perfect play at inhuman speed. {among} {count} were won with no slip, at"
            f" {QUICK_SECONDS} seconds a row or less. Of people who could do that one round in"
            f" {1 / HUMAN_SHARE_PERFECT:.0f}, fewer than {_one_in(perfect)} would have such a run."
        )
    if instant >= FLAG_AT:
        count = sum(played.is_instant for played in rounds)
        found.append(
            f"Too fast to have read the clues. {among} {count} were won at under a second a row."
            f" Of people who could do that one round in {1 / HUMAN_SHARE_INSTANT:.0f}, fewer than"
            f" {_one_in(instant)} would have such a run."
        )
    return found


def _one_in(odds: float) -> str:
    """Rounded down, so that it never overstates."""
    for size, name in (10**9, "a billion"), (10**6, "a million"):
        if odds >= size:
            return f"one in {name}"
    unit = 10 ** (len(str(int(odds))) - 1)
    return f"one in {int(odds) // unit * unit:,}"
