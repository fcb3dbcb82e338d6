"""Finding a member by name."""

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from accounts import names, usernames
from accounts.models import User
from common import links
from common.errors import Malformed, NotFound


def find_member(typed: str) -> User:
    """Takes a username however it was typed, an earlier one, or a pasted link to a profile."""
    name = names.tidy(typed)
    if "/" in name:
        name = names.tidy(links.last_segment(name))
    if not name:
        raise Malformed(_("Type a player’s name."), "no_name")
    user = User.objects.named(name) or usernames.last_to_have(name)
    if user and user.is_active and not user.is_pupil:
        return user
    raise NotFound(_("There is no player with that name. Check the spelling."), "unknown_player")


class NameIn(BaseModel):
    username: str = Field(max_length=400, description="A name, or a personal link.")
