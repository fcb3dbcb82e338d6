"""Class names are global, so two stylesheets that pick the same one would style each other."""

import re
from collections import defaultdict

from tests.services import ROOT

# The classes that several stylesheets style on purpose, under the stylesheet that owns them.
# If yours means something else by one of these names, give it another name.
SHARED = {
    "board.css": "actions active board boards cells controls crossed fresh guide line palette "
    "rows slot stage toggles turn unplayed",
    "game-night.css": "animal hurry name rank standings",
    "game.css": "after banner bottom-sheet game game-head game-title intro result timer tools",
    "hubs.css": "hub-card",
    "notepad.css": "notepad",
    "pages.css": "avatar fields last-rows list page qr segments",
    "pegs.css": "clue code exact grade legend marker misplaced none peg",
    "puzzles.css": "remark",
    "room.css": "countdown initials lobby people strip",
    "screen.css": "screen",
    "site.css": "badge button buttons card chip dialog-head figures icon masthead muted offer "
    "primary save-status skip small stack tab-bar tabs tag taps-blocked toasts",
}
# Django's admin writes these, or a template builds them from a number.
NOT_IN_SOURCE = re.compile(r"dashboard|messagelist|(field|model)-\w+|phase-\d")

STYLESHEETS = {path: path.read_text("utf-8") for path in ROOT.glob("*/static/**/*.css")}


def selectors_in(css):
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    lists = [each.strip() for each in re.findall(r"([^{};]+){", css)]
    return [one for each in lists if each[0] != "@" for one in re.split(r",\n\s*", each)]


def stylesheets_by_class(pattern):
    found = defaultdict(list)
    for path, css in STYLESHEETS.items():
        for name in {name for each in selectors_in(css) for name in re.findall(pattern, each)}:
            found[name].append(path.name)
    return found


STYLED = stylesheets_by_class(r"\.([a-z][\w-]*)")
DEFINED = stylesheets_by_class(r"^\.([\w-]+)$")  # The class is the whole selector.
OWNERS = {name: owner for owner, names in SHARED.items() for name in names.split()}


def test_a_class_is_in_two_stylesheets_only_on_purpose():
    assert {name for name, sheets in STYLED.items() if len(sheets) > 1} == set(OWNERS)


def test_only_its_owner_defines_a_shared_class():
    for name, owner in OWNERS.items():
        assert owner in STYLED[name], name
        assert DEFINED[name] in ([], [owner]), name


def test_every_styled_class_is_used():
    paths = [*ROOT.glob("templates/**/*.*"), *ROOT.glob("*/static/**/*.js")]
    for app in "games", "social", "moderation":
        paths += (ROOT / app).rglob("*.py")
    words = set(re.findall(r"[\w-]+", " ".join(path.read_text("utf-8") for path in paths)))
    assert [name for name in STYLED.keys() - words if not NOT_IN_SOURCE.fullmatch(name)] == []
