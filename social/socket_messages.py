"""What a browser may send up a room's socket, and how often."""

import time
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


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self.tokens = float(burst)
        self.counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self.tokens = min(self.burst, self.tokens + (now - self.counted_at) * self.per_second)
        self.counted_at = now
        if self.tokens < 1:
            return False
        self.tokens -= 1
        return True
