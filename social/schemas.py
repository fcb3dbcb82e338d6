from pydantic import BaseModel, Field


class NameIn(BaseModel):
    username: str = Field(max_length=400, description="A name, or a personal link.")
