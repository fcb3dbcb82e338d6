"""The five places in which everything is found."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.wording import Text


@dataclass(frozen=True)
class Place:
    route: str
    label: Text
    icon: str
    folders: str = ""
    """The first steps of the addresses that belong to it."""

    def holds(self, path: str) -> bool:
        return (path.split("/")[1] or "daily") in self.folders.split()


PLACES = [
    Place("games", pgettext_lazy("place", "Play"), "play", "games daily play archive practice"),
    Place("learn", _("Learn"), "bulb", "learn lessons puzzles help"),
    Place(
        "together",
        _("Together"),
        "people",
        "together quick-race bots join race game-night shared-board rooms challenges duel"
        " friends players",
    ),
    Place("standings", _("Standings"), "podium", "standings leaderboards"),
    Place("you", _("You"), "smile", "you stats settings accounts"),
]
# The hubs need the server, so a page kept for offline offers what does not.
OFFLINE = [
    Place("daily", _("Daily"), "play"),
    Place("practice", _("Practice"), "check"),
    Place("duel", _("Duel"), "people"),
    Place("lessons", _("Lessons"), "flag"),
    Place("help", _("Help"), "bulb"),
]
