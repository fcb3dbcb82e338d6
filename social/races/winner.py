"""Who has won a race, as soon as that can no longer change."""

from datetime import datetime
from typing import NamedTuple


class Progress(NamedTuple):
    guesses: int
    solved: bool
    ended_at: datetime | None


class Decision(NamedTuple):
    winner: int | None
    """This is an index into the two racers, or None for a draw."""
    reason: str


def decide(runs: tuple[Progress, Progress]) -> Decision | None:
    solvers = [index for index, run in enumerate(runs) if run.solved]
    if not solvers:
        return Decision(None, "neither_solved") if all(run.ended_at for run in runs) else None
    leader = min(solvers, key=lambda index: (runs[index].guesses, runs[index].ended_at))
    best, other = runs[leader], runs[1 - leader]
    if other.ended_at is None:
        # Equalling the leader from here would still be later, so only fewer guesses would do.
        return None if other.guesses + 1 < best.guesses else Decision(leader, "out_of_reach")
    if not other.solved:
        return Decision(leader, "only_solver")
    return Decision(leader, "fewer_guesses" if best.guesses < other.guesses else "earlier_finish")
