"""What is known of a code: a grid of places and colours, and bounds on each colour's count."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from games.engine.rules import Variant


class Cell(NamedTuple):
    place: int
    colour: str


class Count(NamedTuple):
    colour: str
    pegs: int


class Claim(StrEnum):
    AT = "at"
    NOT_AT = "not_at"
    ABSENT = "absent"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"
    EXACTLY = "exactly"


@dataclass(frozen=True)
class Finding:
    """One claim, made of each of the cells or of each of the counts."""

    claim: Claim
    cells: tuple[Cell, ...] = ()
    counts: tuple[Count, ...] = ()


@dataclass(frozen=True)
class Knowledge:
    variant: Variant
    cells: frozenset[Cell]
    """These are the cells that are not yet ruled out."""
    least: Mapping[str, int]
    most: Mapping[str, int]
    placed: frozenset[Cell] = frozenset()
    """These are the cells that are the only one left in their place."""
    is_possible: bool = True
    """It is false only after supposing something that is not so."""

    @classmethod
    def at_start(cls, variant: Variant) -> Self:
        places, colours = range(1, variant.pegs + 1), variant.digits
        return cls(
            variant,
            frozenset(Cell(place, colour) for place in places for colour in colours),
            dict.fromkeys(colours, 0),
            dict.fromkeys(colours, variant.pegs if variant.repeats else 1),
        )

    @property
    def code(self) -> str | None:
        """The code, once only one colour is left in each place."""
        is_known = len(self.placed) == self.variant.pegs
        return "".join(cell.colour for cell in sorted(self.placed)) if is_known else None

    def allows(self, code: str) -> bool:
        return self.cells.issuperset(cells_of(code)) and all(
            self.least[colour] <= code.count(colour) <= self.most[colour] for colour in self.least
        )

    def with_finding(self, finding: Finding) -> Self:
        cells, least, most = set(self.cells), dict(self.least), dict(self.most)
        if finding.claim == Claim.NOT_AT:
            cells -= set(finding.cells)
        elif finding.claim == Claim.AT:
            for place, colour in finding.cells:
                cells -= {Cell(place, other) for other in least if other != colour}
        for colour, pegs in finding.counts:
            if finding.claim in (Claim.AT_LEAST, Claim.EXACTLY):
                least[colour] = max(least[colour], pegs)
            if finding.claim != Claim.AT_LEAST:
                most[colour] = min(most[colour], pegs)
        return self._read_off([cell for cell in cells if most[cell.colour]], least, most)

    def _read_off(self, cells: list[Cell], least: dict[str, int], most: dict[str, int]) -> Self:
        """Tightens the counts to what the grid plainly shows, which needs no step."""
        places, colours = [cell.place for cell in cells], [cell.colour for cell in cells]
        placed = [cell for cell in cells if places.count(cell.place) == 1]
        placed_colours = [cell.colour for cell in placed]
        for colour in least:
            least[colour] = max(least[colour], placed_colours.count(colour))
            most[colour] = min(most[colour], colours.count(colour))
        is_possible = (
            len(set(places)) == self.variant.pegs
            and all(least[colour] <= most[colour] for colour in least)
            and sum(least.values()) <= self.variant.pegs <= sum(most.values())
        )
        return type(self)(
            self.variant, frozenset(cells), least, most, frozenset(placed), is_possible
        )

    # Each of these returns a finding of only what is new, or None if nothing is.

    def at(self, cells: Iterable[Cell]) -> Finding | None:
        new = tuple(sorted(set(cells) - self.placed))
        return Finding(Claim.AT, cells=new) if new else None

    def not_at(self, cells: Iterable[Cell]) -> Finding | None:
        new = tuple(sorted(self.cells.intersection(cells)))
        return Finding(Claim.NOT_AT, cells=new) if new else None

    def at_least(self, counts: Mapping[str, int]) -> Finding | None:
        new = [Count(*count) for count in counts.items() if count[1] > self.least[count[0]]]
        return Finding(Claim.AT_LEAST, counts=tuple(sorted(new))) if new else None

    def at_most(self, counts: Mapping[str, int]) -> Finding | None:
        """Reports absent colours first, and leaves any other limits for the next step."""
        new = sorted(Count(*count) for count in counts.items() if count[1] < self.most[count[0]])
        if absent := tuple(count for count in new if not count.pegs):
            return Finding(Claim.ABSENT, counts=absent)
        return Finding(Claim.AT_MOST, counts=tuple(new)) if new else None

    def exactly(self, counts: Mapping[str, int]) -> Finding | None:
        """Ignores the colours whose count is 0."""
        there = {colour: pegs for colour, pegs in sorted(counts.items()) if pegs}
        if self.at_least(there) or self.at_most(there):
            return Finding(Claim.EXACTLY, counts=tuple(map(Count._make, there.items())))
        return None


def cells_of(code: str) -> list[Cell]:
    return [Cell(place, colour) for place, colour in enumerate(code, start=1)]
