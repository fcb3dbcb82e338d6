"""Each feature has its own models. Released migrations look for this one name here."""

from social.rooms.models import short_code

__all__ = ["short_code"]
