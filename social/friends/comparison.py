"""Two friends side by side."""

from collections import Counter
from dataclasses import dataclass

from accounts.models import Player
from games import days
from games.boards.models import Board
from games.engine import rules
from games.stats.progress import Progress, progress_of
from games.stats.summary import Summary, Tally, dailies_of, daily_result, summary_of
from social.matches import results
from social.races.outcomes import HeadToHead, head_to_head


@dataclass
class Side:
    name: str
    stats: Summary
    tally: Tally
    progress: Progress


@dataclass
class Comparison:
    level: rules.Level
    sides: list[Side]
    dailies: Counter[str]
    races: HeadToHead
    matches: HeadToHead
    todays_boards: list[Board]
    """This is empty until both have finished, since the rows give the code away."""


def compare(viewer: Player, friend: Player, level: rules.Level) -> Comparison:
    sides = []
    for player in viewer, friend:
        stats = summary_of(player)
        sides.append(
            Side(player.name, stats, stats.difficulties[level.name], progress_of(player, level))
        )
    today = [result for each in (viewer, friend) if (result := daily_result(each, days.today()))]
    boards = [result.board for result in today] if len(today) == 2 else []
    assert viewer.user
    assert friend.user
    races, matches = head_to_head(viewer, friend), results.head_to_head(viewer.user, friend.user)
    return Comparison(level, sides, _daily_record(viewer, friend), races, matches, boards)


def _daily_record(viewer: Player, friend: Player) -> Counter[str]:
    """Counts wins, draws and losses by guesses, over the days that both played."""
    own, theirs = (dict(dailies_of(each).values_list("date", "score")) for each in (viewer, friend))
    return Counter(
        "draw" if own[day] == theirs[day] else "won" if own[day] < theirs[day] else "lost"
        for day in own.keys() & theirs.keys()
    )
