from accounts import notices
from accounts.models import Player


def inbox_of(person):
    """The lines in a player's inbox, in words, with the oldest first."""
    reader = getattr(person, "user", None) or Player.objects.get(pk=person.session["guest"])
    return [str(line) for line in notices.inbox_of(reader).exclude(kind="friend_accepted")]


def waiting_for(person):
    return [(item["kind"], item["your_turn"]) for item in person.read("/waiting")["items"]]
