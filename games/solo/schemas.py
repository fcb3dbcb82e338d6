import datetime
from typing import Literal

from pydantic import Field

from games.boards.levels import LevelIn

SoloMode = Literal["daily", "unlimited", "archive"]


class NewBoardIn(LevelIn):
    mode: SoloMode
    date: datetime.date | None = Field(None, description="Needed for the archive.")
