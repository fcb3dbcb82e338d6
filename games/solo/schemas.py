import datetime
from typing import Literal

from pydantic import BaseModel, Field

from games.boards.schemas import DifficultyName

SoloMode = Literal["daily", "unlimited", "archive"]


class NewBoardIn(BaseModel):
    mode: SoloMode
    difficulty: DifficultyName | None = Field(None, description="Easy unless given.")
    date: datetime.date | None = Field(None, description="Needed for the archive.")
