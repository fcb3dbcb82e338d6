"""What a browser may send up a room's socket."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field, TypeAdapter

Emoji = Literal["👍", "👏", "🤔", "😮", "😅", "🎉"]
REACTIONS = get_args(Emoji)


class Draft(BaseModel):
    type: Literal["draft"]
    pegs: str = Field(pattern=r"^[1-6-]{4,6}$", description="A dash is an empty slot.")


class Reaction(BaseModel):
    type: Literal["reaction"]
    emoji: Emoji


INCOMING: TypeAdapter[Draft | Reaction] = TypeAdapter(
    Annotated[Draft | Reaction, Field(discriminator="type")]
)
