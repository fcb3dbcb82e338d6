"""Puts the steps of `games.engine.deduction` into sentences, in the reader's language."""

from collections.abc import Iterable
from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext

from common.text import list_of
from games.engine.deduction.knowledge import Cell, Claim, Count, Finding
from games.engine.deduction.objections import Objection
from games.engine.deduction.steps import Reason, Step, Why
from games.words import COLOURS, PEG_COLOURS


def sentences(steps: Iterable[Step]) -> list[str]:
    """Gives each step's reason and finding, without repeating a reason twice in a row."""
    said, last = [], None
    for step in steps:
        finding = finding_in_words(step.finding)
        said.append(finding if step.reason == last else f"{reason_in_words(step.reason)} {finding}")
        last = step.reason
    return said


def where_to_look(rows: tuple[int, ...]) -> str:
    if not rows:
        return _("Look at what you know about each colour.")
    text = ngettext("Look at row %(rows)s.", "Look at rows %(rows)s together.", len(rows))
    return text % {"rows": list_of(rows)}


def reason_in_words(reason: Reason) -> str:
    values = {
        "row": reason.rows[0] if reason.rows else "",
        "other": reason.rows[-1] if reason.rows else "",
        "rows": list_of(reason.rows or [""]),
        "number": reason.number,
        "places": list_of(reason.places or [""]),
        "cells": _cells(reason.cells),
        "pegs": _pegs(count for count in reason.counts if count.pegs > 0),
        "lost": _pegs(Count(colour, -pegs) for colour, pegs in reason.counts if pegs < 0),
        "colour": _colours([*reason.colours, *(count.colour for count in reason.counts)]),
        "count": reason.counts[0].pegs if reason.counts else 0,
    }
    return _reason(reason) % values


def _reason(reason: Reason) -> str:
    number, count = reason.number, reason.counts[0].pegs if reason.counts else 0
    match reason.why:
        case Why.BLANK:
            return _("Row %(row)s has no dots and no rings.")
        case Why.NO_DOTS:
            return _("Row %(row)s has no dots: none of its pegs is in the right place.")
        case Why.ONE_COLOUR:
            return ngettext(
                "Row %(row)s is all %(colour)s, and has %(count)s dot.",
                "Row %(row)s is all %(colour)s, and has %(count)s dots.",
                count,
            )
        case Why.ALL_MARKED:
            return _("Every peg in row %(row)s earned a dot or a ring.")
        case Why.MARKS_EXPLAINED:
            return _("We know of %(pegs)s, which explains the whole clue of row %(row)s.")
        case Why.MARKS_NEEDED:
            return ngettext(
                "Row %(row)s has %(number)s dot or ring, and only one peg can earn it.",
                "Row %(row)s has %(number)s dots or rings, and only %(number)s pegs can earn them.",
                number,
            )
        case Why.OTHERS_FALL_SHORT:
            return _("Without %(colour)s, row %(row)s could not earn so many dots and rings.")
        case Why.TOO_FEW_MARKS:
            return _("Row %(row)s has %(pegs)s, but its clue has room for only %(number)s of them.")
        case Why.REST_KNOWN:
            return _("Row %(row)s matches %(number)s of the code’s pegs, and the rest is %(pegs)s.")
        case Why.ONLY_PLACES:
            return ngettext(
                "The code has %(pegs)s, and just one place is left for that.",
                "The code has %(pegs)s, and just that many places are left for them.",
                count,
            )
        case Why.ALL_PLACED:
            return _("The code has only %(pegs)s, and we know where.")
        case Why.CODE_FULL:
            return _("We know of %(pegs)s, which fills the code.")
        case Why.MUST_FILL:
            return _("Without %(colour)s, the other colours could not fill the code.")
        case Why.DOTS_EXPLAINED:
            return _("We know of %(cells)s, which explains every dot in row %(row)s.")
        case Why.DOTS_NEEDED:
            return ngettext(
                "Row %(row)s has %(number)s dot, and only one peg can earn it.",
                "Row %(row)s has %(number)s dots, and only %(number)s pegs can earn them.",
                number,
            )
        case Why.NO_RINGS_FOR_WRONG:
            return _("In row %(row)s, %(cells)s is wrong, and yet it earned no ring.")
        case Why.NO_RINGS_FOR_KNOWN:
            return _("Row %(row)s has no rings, and yet we know of %(pegs)s.")
        case Why.DOTS_DIFFER:
            where = ngettext(
                "Rows %(rows)s differ only in place %(places)s.",
                "Rows %(rows)s differ in places %(places)s.",
                len(reason.places),
            )
            more = ngettext(
                "Row %(row)s has %(number)s more dot.",
                "Row %(row)s has %(number)s more dots.",
                number,
            )
            same = _("They have the same number of dots.")
            return f"{where} {more if number else same}"
        case Why.MARKS_DIFFER:
            change = _(
                "Row %(row)s has the colours of row %(other)s, with %(pegs)s instead of %(lost)s."
            )
            more = ngettext(
                "It earned %(number)s more dot or ring.",
                "It earned %(number)s more dots or rings.",
                number,
            )
            same = _("It earned just as many dots and rings.")
            return f"{change} {more if number else same}"
        case Why.MARKS_TOGETHER:
            return _(
                "Rows %(rows)s share no colour, and together they match every peg of the code."
            )
        case Why.SUPPOSE | Why.SEARCH if reason.rows:
            return ngettext(
                "Suppose we put %(cells)s. Then the clue of row %(rows)s could not hold.",
                "Suppose we put %(cells)s. Then the clues of rows %(rows)s could not hold.",
                len(reason.rows),
            )
        case Why.SUPPOSE | Why.SEARCH:
            return _("Suppose we put %(cells)s. Then the other pegs we know of would not fit.")
    assert_never(reason.why)


def finding_in_words(finding: Finding) -> str:
    match finding.claim:
        case Claim.AT:
            text = _("So the code has %(cells)s.")
        case Claim.NOT_AT:
            text = _("So cross out %(cells)s.")
        case Claim.ABSENT:
            text = ngettext(
                "So %(colours)s is not in the code.",
                "So %(colours)s are not in the code.",
                len(finding.counts),
            )
        case Claim.AT_LEAST if all(count.pegs == 1 for count in finding.counts):
            text = ngettext(
                "So %(colours)s is in the code.",
                "So %(colours)s are in the code.",
                len(finding.counts),
            )
        case Claim.AT_LEAST:
            text = _("So the code has at least %(pegs)s.")
        case Claim.AT_MOST:
            text = _("So the code has at most %(pegs)s.")
        case Claim.EXACTLY:
            text = _("So the code has exactly %(pegs)s.")
    return text % _values_of(finding)


def objection_in_words(objection: Objection) -> str:
    finding, rows = objection.finding, len(objection.rows)
    if finding is None:
        return _("It does not fit the clue of row %(row)s.") % {"row": objection.row}
    match finding.claim:
        case Claim.ABSENT:
            text = ngettext(
                "Row %(rows)s had already ruled out %(colours)s.",
                "Rows %(rows)s had already ruled out %(colours)s.",
                rows,
            )
        case Claim.NOT_AT:
            text = ngettext(
                "Row %(rows)s had already ruled out %(cells)s.",
                "Rows %(rows)s had already ruled out %(cells)s.",
                rows,
            )
        case Claim.AT:
            text = ngettext(
                "Row %(rows)s had already shown that the code has %(cells)s.",
                "Rows %(rows)s had already shown that the code has %(cells)s.",
                rows,
            )
        case Claim.AT_LEAST:
            text = ngettext(
                "Row %(rows)s had already shown that the code has at least %(pegs)s.",
                "Rows %(rows)s had already shown that the code has at least %(pegs)s.",
                rows,
            )
        case Claim.AT_MOST:
            text = ngettext(
                "Row %(rows)s had already shown that the code has at most %(pegs)s.",
                "Rows %(rows)s had already shown that the code has at most %(pegs)s.",
                rows,
            )
        case Claim.EXACTLY:
            text = ngettext(
                "Row %(rows)s had already shown that the code has exactly %(pegs)s.",
                "Rows %(rows)s had already shown that the code has exactly %(pegs)s.",
                rows,
            )
    return text % (_values_of(finding) | {"rows": list_of(objection.rows)})


def _values_of(finding: Finding) -> dict[str, str]:
    return {
        "cells": _cells(finding.cells),
        "pegs": _pegs(finding.counts),
        "colours": _colours(count.colour for count in finding.counts),
    }


def _colours(colours: Iterable[str]) -> str:
    return list_of([COLOURS[colour] for colour in colours] or [""])


def _pegs(counts: Iterable[Count]) -> str:
    """A language whose verb agrees with their number can put that verb after the list."""
    counts = list(counts)
    each = [
        npgettext("pegs of a colour", "%(count)s %(colour)s", "%(count)s %(colour)s", pegs)
        % {"count": pegs, "colour": PEG_COLOURS[colour]}
        for colour, pegs in counts
    ]
    total = sum(count.pegs for count in counts)
    text = npgettext("a list of pegs, with its verb", "%(pegs)s", "%(pegs)s", total)
    return text % {"pegs": list_of(each or [""])}


def _cells(cells: Iterable[Cell]) -> str:
    places: dict[str, list[int]] = {}
    for place, colour in cells:
        places.setdefault(colour, []).append(place)
    return list_of(
        [
            ngettext("%(colour)s in place %(places)s", "%(colour)s in places %(places)s", len(own))
            % {"colour": COLOURS[colour], "places": list_of(own)}
            for colour, own in places.items()
        ]
        or [""]
    )
