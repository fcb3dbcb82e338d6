"""Eight weeks of tallies, as bars."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from games.boards import modes
from moderation.desk.models import Tally
from moderation.desk.tallies import mondays


@dataclass(frozen=True)
class Bar:
    monday: date
    value: int | None
    """None until the job has counted that week."""
    percent: int

    @property
    def short(self) -> str:
        """In four characters or so, since eight must fit across a phone."""
        if self.value is None:
            return "–"
        for size, unit in (10**7, "M"), (10**4, "k"):
            if self.value >= size:
                return f"{self.value // (size // 10)}{unit}"
        return str(self.value)


@dataclass(frozen=True)
class Chart:
    title: str
    bars: list[Bar]


def charts(tallies: list[Tally]) -> tuple[list[Chart], list[Chart]]:
    """Those of people, and one for each mode that was played, the busiest first."""
    weeks = {tally.start: tally for tally in tallies if tally.span == Tally.Span.WEEK}

    def chart(title: str, figure: Callable[[Tally], int]) -> Chart:
        values = {day: figure(weeks[day]) if day in weeks else None for day in mondays()}
        most = max(filter(None, values.values()), default=1)
        return Chart(title, [Bar(day, n, -(-100 * (n or 0) // most)) for day, n in values.items()])

    def of_mode(mode: str) -> Chart:
        return chart(str(modes.LABELS.get(mode, mode)), lambda week: week.rounds.get(mode, 0))

    played = sum((Counter[str](week.rounds) for week in weeks.values()), Counter[str]())
    people = [
        chart("Players", lambda week: week.players),
        chart("Returning players", lambda week: week.returning),
        chart("Sign-ups", lambda week: week.sign_ups),
    ]
    return people if weeks else [], [of_mode(mode) for mode, _ in played.most_common()]
