"""The rules' names, in the reader's language."""

from django.utils.translation import gettext_lazy as _

COLOURS = {
    "1": _("red"),
    "2": _("blue"),
    "3": _("green"),
    "4": _("yellow"),
    "5": _("purple"),
    "6": _("orange"),
}
DIFFICULTIES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
