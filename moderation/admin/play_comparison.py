"""A member's play beside that of the site's other players, as findings in plain words."""

from collections import defaultdict
from statistics import mean, median
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.template.defaultfilters import pluralize

from accounts.models import User
from games import words
from games.boards.models import Result
from games.boards.modes import COUNTED_MODES, Mode
from games.engine import rules
from games.review.models import ENGINE
from leaderboards.models import LuckyShot

OWN_ROUNDS, SITE_ROUNDS = 100, 5000
FEWEST_TO_RANK, FEWEST_ROUNDS = 10, 5
# These are shares of the other players.
AHEAD, FAR_AHEAD = 0.75, 0.95
DAILY_WINS, MANY_LUCKY_SHOTS = 30, 4
PACE = ["won", "score", "seconds"]


class Figures(NamedTuple):
    cost: float | None
    luck: float | None
    seconds: float | None


class Measure(NamedTuple):
    sentence: str
    ahead: str
    level: str
    behind: str
    figure: str
    lower_is_ahead: bool = True


# They are in the order of `Figures`.
MEASURES = [
    Measure(
        "Their guesses are {} most players’",
        "better than",
        "about as good as",
        "worse than",
        "{:.1f} extra guesses a round",
    ),
    Measure(
        "Their clues are {} most players’",
        "luckier than",
        "about as lucky as",
        "less lucky than",
        "{:.0f} out of 100",
        lower_is_ahead=False,
    ),
    Measure(
        "They play {} most players",
        "faster than",
        "about as fast as",
        "slower than",
        "{:.1f} seconds a row",
    ),
]


class Finding(NamedTuple):
    headline: str
    details: list[str]
    stands_out: bool = False


def compare(user: User) -> list[Finding]:
    own = _by_player(Result.objects.filter(player__user=user), OWN_ROUNDS)
    site = _by_player(Result.objects.exclude(player__user=user), SITE_ROUNDS)
    by_level = [
        _finding(str(words.level_names()[level]), rounds, list(map(_average, site[level].values())))
        for level in rules.DIFFICULTIES
        for rounds in own[level].values()
    ]
    return [*_lucky_shots(user), *by_level]


def _lucky_shots(user: User) -> list[Finding]:
    wins = Result.objects.filter(player__user=user, mode=Mode.DAILY, won=True)
    is_lucky = Exists(LuckyShot.objects.filter(result=OuterRef("pk")))
    latest = list(wins.order_by("-finished_at").values_list(is_lucky, flat=True)[:DAILY_WINS])
    if not (lucky := sum(latest)):
        return []
    headline = f"Lucky shots: {lucky} in their last {len(latest)} daily win{pluralize(latest)}."
    detail = (
        f"They won while more than {LuckyShot.MOST_CODES} codes still fitted. A careful player does"
        " that two or three times in 100, and one who knows the code can do it every day."
    )
    return [Finding(headline, [detail], stands_out=lucky >= MANY_LUCKY_SHOTS)]


def _finding(level: str, rounds: list[Figures], others: list[Figures]) -> Finding:
    played = f"{len(rounds)} {level} round{pluralize(len(rounds))}"
    details, shares = [], []
    for place, (measure, own) in enumerate(zip(MEASURES, _average(rounds), strict=True)):
        known = [figure for each in others if (figure := each[place]) is not None]
        if own is not None and len(known) >= FEWEST_TO_RANK:
            shares.append(_share_behind(measure, own, known))
            details.append(_in_words(measure, own, median(known), shares[-1]))
    if not details:
        return Finding(f"Too few others have played to judge their {played} by.", [])
    if len(rounds) < FEWEST_ROUNDS:
        return Finding(f"{played} cannot say much.", details)
    if max(shares) < FAR_AHEAD:
        return Finding(f"Nothing is unusual in their {played}.", details)
    caution = "Some honest players stand out too, so look at the rounds."
    return Finding(f"Something stands out in their {played}.", [*details, caution], stands_out=True)


def _share_behind(measure: Measure, own: float, others: list[float]) -> float:
    """A tie counts as half."""
    higher = mean((each > own) + (each == own) / 2 for each in others)
    return higher if measure.lower_is_ahead else 1 - higher


def _in_words(measure: Measure, own: float, usual: float, share_behind: float) -> str:
    if share_behind >= AHEAD:
        how = f"much {measure.ahead}" if share_behind >= FAR_AHEAD else measure.ahead
    else:
        how = measure.level if share_behind > 1 - AHEAD else measure.behind
    usual_figure = measure.figure.format(usual).partition(" ")[0]
    figures = f"{measure.figure.format(own)}, where {usual_figure} is usual"
    return f"{measure.sentence.format(how)}: {figures}."


def _by_player(results: QuerySet[Result], most: int) -> dict[str, dict[object, list[Figures]]]:
    latest = results.filter(mode__in=COUNTED_MODES, assisted=False).order_by("-finished_at")[:most]
    reviewed = Result.objects.filter(pk__in=latest.values("pk"), board__review__engine=ENGINE)
    found: dict[str, dict[object, list[Figures]]] = defaultdict(lambda: defaultdict(list))
    for level, player, cost, luck, won, rows, seconds in reviewed.values_list(
        "difficulty", "player", "board__review__cost", "board__review__luck", *PACE
    ):
        # The clock starts at the first row, and a loss does not say how many rows it had.
        pace = seconds / (rows - 1) if won and rows > 1 else None
        found[level][player].append(Figures(cost, luck, pace))
    return found


def _average(rounds: list[Figures]) -> Figures:
    columns = ([f for f in column if f is not None] for column in zip(*rounds, strict=True))
    return Figures(*(mean(column) if column else None for column in columns))
