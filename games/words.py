"""The rules' names, in the reader's language."""

from functools import cache

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.text import Text
from games.engine import rules

COLOURS = {
    "1": _("red"),
    "2": _("blue"),
    "3": _("green"),
    "4": _("yellow"),
    "5": _("purple"),
    "6": _("orange"),
    "7": _("pink"),
    "8": _("black"),
}
# As in "2 red pegs", where Hindi has another form of the word.
PEG_COLOURS = {
    "1": pgettext_lazy("said of a peg", "red"),
    "2": pgettext_lazy("said of a peg", "blue"),
    "3": pgettext_lazy("said of a peg", "green"),
    "4": pgettext_lazy("said of a peg", "yellow"),
    "5": pgettext_lazy("said of a peg", "purple"),
    "6": pgettext_lazy("said of a peg", "orange"),
    "7": pgettext_lazy("said of a peg", "pink"),
    "8": pgettext_lazy("said of a peg", "black"),
}
DIFFICULTIES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
PRESETS = {"3x4n": _("Junior"), "4x6n": _("No repeats"), "5x8": _("Super")}


@cache
def level_names() -> dict[str, Text]:
    return {name: _name_of(level) for name, level in rules.LEVELS.items()}


def _name_of(level: rules.Level) -> Text:
    if level.name in (named := DIFFICULTIES | PRESETS):
        return named[level.name]
    shape = f"{level.pegs}×{level.colours}"
    return shape if level.repeats else format_lazy("{}, {}", shape, _("no repeats"))
