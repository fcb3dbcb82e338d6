"""Pegs and clues drawn on the server, in the same markup as games/static/games/pegs.js."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.players import current_player
from games import words
from games.boards.history import rounds_as_a_beginner
from games.engine import rules
from games.review.search_limits import is_within_reach

register = template.Library()

PEG = '<svg class="peg" data-colour="{0}" viewBox="0 0 40 40"><use href="#peg-{0}"/></svg>'


@register.simple_tag
def pegs(code: str) -> SafeString:
    return format_html(
        '<span class="code" role="img" aria-label="{}">{}</span>',
        ", ".join(str(words.COLOURS[digit]) for digit in code),
        format_html_join("", PEG, code),
    )


@register.simple_tag
def clue(exact: int, misplaced: int, size: int) -> SafeString:
    kinds = ["exact"] * exact + ["misplaced"] * misplaced + ["none"] * (size - exact - misplaced)
    return format_html(
        '<span class="clue" data-size="{}" role="img" aria-label="{}">{}</span>',
        size,
        _("%(exact)s in the right place, %(misplaced)s in the wrong place")
        % {"exact": exact, "misplaced": misplaced},
        format_html_join("", '<i class="marker {}"></i>', ([kind] for kind in kinds)),
    )


@register.inclusion_tag("games/solo/example.html")
def example(secret: str, guess: str) -> dict[str, object]:
    """A guess under its secret, with a line from each peg to the one that it matches."""
    size = len(secret)
    exact = [place for place in range(size) if secret[place] == guess[place]]
    unmatched = [place for place in range(size) if place not in exact]
    links = [("exact", place, place) for place in exact]
    for place in list(unmatched):
        match = next((other for other in unmatched if secret[other] == guess[place]), None)
        if match is not None:
            unmatched.remove(match)
            links.append(("misplaced", match, place))
    return {
        "secret": secret,
        "guess": guess,
        "result": rules.clue_for(secret, guess),
        "links": [
            # The drawing is 160 units wide. A ring sits off-centre, clear of crossing lines.
            {
                "kind": kind,
                "top": 20 + 40 * top,
                "bottom": 20 + 40 * bottom,
                "mark": 20 + 10 * top + 30 * bottom,
            }
            for kind, top, bottom in links
        ],
    }


@register.inclusion_tag("games/boards/difficulty_choice.html")
def difficulty_choice() -> dict[str, object]:
    return {"difficulties": rules.DIFFICULTIES.values()}


@register.simple_tag(takes_context=True)
def beginners_rounds_left(context: template.Context) -> int:
    """An offline copy is rendered for nobody, so it has no beginner."""
    return rounds_as_a_beginner(current_player(context["request"])) if "request" in context else 0


@register.filter
def level_name(difficulty: str) -> str:
    return str(words.level_names()[difficulty])


@register.filter
def is_custom(level: str) -> bool:
    return level in rules.CUSTOM


@register.inclusion_tag("games/boards/chooser.html")
def board_chooser() -> dict[str, object]:
    """Renders the dialog for choosing a custom board. Use it once, in the page's head."""
    boards = {
        name: {
            "name": level_name(name),
            "codes": level.variant.codes,
            "guesses": level.max_guesses,
            "isWithinReach": is_within_reach(level.variant),
        }
        for name, level in rules.CUSTOM.items()
    }
    return {
        "boards": boards,
        "presets": words.PRESETS,
        "pegs": rules.CUSTOM_PEGS,
        "colours": rules.CUSTOM_COLOURS,
    }
