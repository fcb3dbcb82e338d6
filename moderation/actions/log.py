"""Writing a moderator's act to the log, and describing rounds and races for it."""

from collections.abc import Sequence

from accounts.models import User
from common.errors import Malformed, NotAllowed
from games import days
from games.boards.models import Result
from games.bots import BOTS
from leaderboards.models import RatedRace
from moderation.models import ModerationEntry


def log(moderator: User, target: User | None, action: str, reason: str, detail: str = "") -> None:
    if not moderator.has_perm("accounts.moderate"):
        raise NotAllowed("Only moderators can do that.")
    if not reason.strip():
        raise Malformed("Give a reason.")
    ModerationEntry.objects.create(
        moderator=moderator.username,
        target_id=target.pk if target else None,
        target_name=target.username if target else "",
        action=action,
        reason=reason,
        detail=detail,
    )


NAMED = 3


def round_in_words(result: Result) -> str:
    day = result.date or days.date_at(result.finished_at)
    outcome = f"won in {result.score}" if result.won else "lost"
    kind = f"{result.get_mode_display()}, {result.get_difficulty_display()}"
    return f"{kind}, {day.day} {day:%b %Y}, {outcome}"


def race_in_words(side: RatedRace) -> str:
    """It names no rival, because the log outlives their account."""
    against = BOTS[side.bot].name if side.bot else "a member"
    day = days.date_at(side.raced_at)
    return f"Race against {against}, {day.day} {day:%b %Y}, {outcome_of(side)}"


def outcome_of(side: RatedRace) -> str:
    return {1.0: "won", 0.5: "drew", 0.0: "lost"}[side.score]


def some_of(names: Sequence[str], total: int) -> str:
    more = [f"and {total - len(names):,} more"] if total > len(names) else []
    return "; ".join([*names, *more])
