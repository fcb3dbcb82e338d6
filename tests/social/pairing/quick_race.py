"""A quick race to test on. Its code is 1234."""

from games.boards.models import Board


def ask(person, difficulty="easy"):
    return person.send("/pairing", {"difficulty": difficulty}).json()


def pair(one, other):
    """Neither has opened it yet."""
    ask(one)
    room = ask(other)["room"]
    Board.objects.filter(rooms=room["id"]).update(secret="1234")
    return room


def rating_of(person):
    rating = person.read("/stats")["rating"]
    return rating and rating["value"]
