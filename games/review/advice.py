"""What the review says. Each sentence is chosen by a test that makes it true."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import explanations
from games.engine.deduction.objections import Objection
from games.engine.rules import clue_for
from games.engine.solver.position import Position, Row
from games.engine.solver.review import RowReview
from games.review.totals import costliest_slip
from games.words import COLOURS

MANY_CODES = 20


def lead(rows: Sequence[RowReview], status: str, is_shared: bool = False) -> tuple[str, str]:
    """Returns the review's headline and, unless that names a slip, a sentence to follow it."""
    if worst := costliest_slip(rows):
        # A lucky win, for one, can cost more. On a shared board, nobody is blamed.
        if is_shared or any(row.likely_cost > worst.likely_cost for row in rows):
            return _("Row %(row)s is the one to learn from.") % {"row": worst.turn}, ""
        is_sure = all(row.cost is not None for row in rows if row.slip)
        text = (
            _("Row %(row)s cost you most.") if is_sure else _("Row %(row)s likely cost you most.")
        )
        return text % {"row": worst.turn}, ""
    if not rows:
        return _("There is no new guess to review."), ""
    last = rows[-1]
    if status != "won":
        text = ngettext(
            "When the round ended, only %(codes)s code was left.",
            "When the round ended, %(codes)s codes were left.",
            last.after,
        )
        return _("You made no slip."), text % {"codes": intcomma(last.after)}
    if last.before >= MANY_CODES:
        text = _("You hit the code while %(codes)s were still possible.")
        return _("What luck!"), text % {"codes": intcomma(last.before)}
    if all(row.cost == 0 for row in rows):
        return _("Perfect play!"), _("Nobody could have chosen better guesses.")
    return _("Well played!"), _("Every row brought you closer to the code.")


def on_a_repeat(turn: int) -> str:
    return _("It was the same as row %(row)s, so it told you nothing new.") % {"row": turn}


def on_an_objection(objection: Objection, codes_left: int) -> str:
    said = explanations.objection_in_words(objection)
    if codes_left > 1:
        return said
    missed = _("Only one code was left, and this was not it.")
    return f"{missed} {said}"


def on_a_guess(code: str, row: RowReview, earlier: Sequence[Row], verdict: str) -> str:
    """Remarks on a guess that ignored no clue, or that did so for a good reason."""
    if row.before == 1 and row.possible:
        return _("Only one code was left, and you found it.")
    if row.grade == "wasted":
        return _("Every code that was left gives it the same clue, so it told you nothing new.")
    if verdict == "lucky":
        return _("It was not the best try, but it happened to be the code.")
    if verdict in ("fair", "weak"):
        return _why_it_told_little(code, row, earlier)
    if not row.possible:
        return _("It could not be the code, but it was a sharp test.")
    if verdict == "perfect":
        return _("No guess was better here.")
    return (
        _("A sound way to open.") if row.turn == 1 else _("It was a good test of the codes left.")
    )


def _why_it_told_little(code: str, row: RowReview, earlier: Sequence[Row]) -> str:
    commonest = max(code, key=code.count)
    colour = {"colour": COLOURS[commonest]}
    if len(set(code)) == 1:
        return _("It was all %(colour)s, so it could only count that one colour.") % colour
    if row.before >= MANY_CODES:
        for turn, (other, _clue) in enumerate(earlier, start=1):
            if clue_for(code, other).exact == len(code) - 1:
                text = _("It changed just one peg of row %(row)s, with %(codes)s codes still left.")
                return text % {"row": turn, "codes": intcomma(row.before)}
        better = row.perfect_code or row.best_code
        if code.count(commonest) > max(len(code) / 2, *map(better.count, better)):
            return (
                _("It was mostly %(colour)s, so it told you little of the other colours.") % colour
            )
    return _("Too many of the codes left would have given it the same clue.")


def why_better(position: Position, guess: str, better: str) -> str:
    if len(position) == 1:
        return _("This was the only code that fitted every clue.")
    own, other = _groups(position, guess), _groups(position, better)
    might_win = position.allows(better)
    if max(other) == 1 and might_win:
        return _("It might have been the code. If not, its clue would have told you the code.")
    if max(other) == 1:
        return _("Whatever its clue, you would then have known the code.")
    if max(other) <= 0.85 * max(own):  # 51 against 52 would convince nobody.
        text = _("Whatever its clue, it leaves %(few)s codes at most. Yours could leave %(many)s.")
        return text % {"few": intcomma(max(other)), "many": intcomma(max(own))}
    if might_win and not position.allows(guess):
        return _("It might have been the code, and yours could not.")
    if len(other) > len(own):
        text = _(
            "It sorts the codes left into %(many)s groups, one for each clue. Yours makes %(few)s."
        )
        return text % {"many": len(position.split(better)), "few": len(position.split(guess))}
    if position.expected(better) < position.expected(guess):
        return _("It usually leaves fewer codes than yours.")
    return _("The codes that it leaves are easier to tell apart.")


def _groups(position: Position, guess: str) -> list[int]:
    return list(position.split(guess).values())
