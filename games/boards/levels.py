"""The difficulties, as pages offer them."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from common.refusals import NotFound
from games import rules

# All that a page needs if it has no round on the server.
LEVELS = {
    "difficulties": list(rules.DIFFICULTIES.values()),
    "state": {
        name: {"difficulty": name, **vars(level.variant)}
        for name, level in rules.DIFFICULTIES.items()
    },
}


def chosen_difficulty(request: HttpRequest) -> rules.Difficulty | None:
    name = request.GET.get("difficulty", "").strip().lower()
    if name and name not in rules.DIFFICULTIES:
        raise NotFound(_("There is no such difficulty. Choose Easy, Medium or Hard."))
    return rules.DIFFICULTIES.get(name)
