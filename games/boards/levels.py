"""The difficulties and custom boards, as pages and the API choose them."""

from typing import Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from common.errors import Malformed, NotFound
from games.engine import rules

LevelKind = Literal["easy", "medium", "hard", "custom"]


class LevelOut(BaseModel):
    difficulty: str = Field(description="`easy`, `medium`, `hard` or `custom`.")
    level: str = Field(description="As a page's address names it, such as `easy`, `5x8` or `4x6n`.")
    pegs: int
    colours: int
    repeats: bool = Field(description="Whether a colour may stand in a code more than once.")
    max_guesses: int


def fields_of(level: rules.Level) -> dict[str, Any]:
    """Returns the level as the fields of a `LevelOut`."""
    difficulty = "custom" if level.is_custom else level.name
    return {"difficulty": difficulty, "level": level.name, **vars(level.variant)}


class LevelIn(BaseModel):
    difficulty: LevelKind | None = None
    pegs: int | None = Field(default=None, description="For `custom`: 3 to 6.")
    colours: int = Field(default=6, description="For `custom`: 4 to 8.")
    repeats: bool = Field(default=True, description="For `custom`.")

    def level(self, usual_pegs: int = rules.EASY.pegs) -> rules.Level:
        if self.difficulty != "custom":
            return rules.DIFFICULTIES[self.difficulty or "easy"]
        pegs = usual_pegs if self.pegs is None else self.pegs
        if pegs not in rules.CUSTOM_PEGS:
            raise Malformed(_("A board has 3 to 6 pegs."), "bad_board")
        if self.colours not in rules.CUSTOM_COLOURS:
            raise Malformed(_("A board has 4 to 8 colours."), "bad_board")
        if pegs > self.colours and not self.repeats:
            message = _("Without repeats, a board needs at least as many colours as pegs.")
            raise Malformed(message, "bad_board")
        return rules.custom(pegs, self.colours, self.repeats)


class EasyByDefault(LevelIn):
    difficulty: LevelKind = "easy"


# The context of a page that plays in the browser alone. Its `difficulty` is the level's name,
# because the browser stores rounds under that.
LEVELS = {
    "difficulties": list(rules.DIFFICULTIES.values()),
    "state": {
        name: {"difficulty": name, **vars(level.variant)} for name, level in rules.LEVELS.items()
    },
}


def chosen_difficulty(request: HttpRequest, *, custom: bool = False) -> rules.Level | None:
    levels = rules.LEVELS if custom else rules.DIFFICULTIES
    name = request.GET.get("difficulty", "").strip().lower()
    if name and name not in levels:
        raise NotFound(_("There is no such difficulty. Choose Easy, Medium or Hard."))
    return levels.get(name)
