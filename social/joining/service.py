"""Where a code or link leads, however it was typed or pasted."""

import re

from django.utils.translation import gettext as _

from accounts import members, names
from accounts.models import User
from common.refusals import NotFound
from social import links
from social.challenges.models import Challenge
from social.rooms.models import Room

SHORT_LINK = re.compile(r"/join/(\w+)", re.IGNORECASE)
PERSONAL_LINK = re.compile(r"\S*/players/\S+")


def destination_of(typed: str) -> Room | Challenge | User:
    text = names.tidy(typed)
    if personal := PERSONAL_LINK.search(text):
        return members.find_member(personal[0].rstrip(".,"))
    found: Room | Challenge | None
    if linked := links.id_in(text):
        found = (
            Room.objects.filter(pk=linked).first() or Challenge.objects.filter(pk=linked).first()
        )
    else:
        code = _as_code(short[1] if (short := SHORT_LINK.search(text)) else text)
        found = (
            Room.objects.filter(code=code).first()
            or Challenge.objects.filter(join_code=code).first()
        )
    if found:
        return found
    raise NotFound(_("Nothing has that code or link. Check it, or ask for it again."))


def _as_code(text: str) -> str:
    """A Hindi keyboard may give its own digits."""
    return "".join(
        str(int(sign)) if sign.isdecimal() else sign.upper() for sign in text if sign.isalnum()
    )
