"""What a browser may send up a room's socket."""

from typing import Annotated, Literal, get_args

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field, StrictInt, TypeAdapter

Emoji = Literal["👍", "👏", "🤔", "😮", "😅", "🎉"]
REACTIONS = get_args(Emoji)
PHRASES = {
    "idea": _("I have an idea."),
    "wait": _("Wait a moment."),
    "go_ahead": _("Go ahead!"),
    "copy_mine": _("Try my row."),
    "does_not_fit": _("That does not fit a clue."),
    "notepad": _("Look at the notepad."),
    "stuck": _("I am stuck."),
    "well_done": _("Good thinking!"),
}


class Draft(BaseModel):
    type: Literal["draft"]
    pegs: str = Field(pattern=r"^[1-8-]{3,6}$", description="A dash is an empty slot.")


class Reaction(BaseModel):
    type: Literal["reaction"]
    emoji: Emoji


class Phrase(BaseModel):
    type: Literal["phrase"]
    phrase: Literal[*PHRASES]  # type: ignore[valid-type]


class Point(BaseModel):
    type: Literal["point"]
    turn: StrictInt = Field(ge=1, le=99)
    place: StrictInt | None = Field(default=None, ge=1, le=9, description="Or the whole row.")


Message = Draft | Reaction | Phrase | Point
INCOMING: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
