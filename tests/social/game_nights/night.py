"""A game night to test on."""

from datetime import timedelta

from django.utils import timezone

from games.boards.models import Board
from social.game_nights.models import PartyRound
from tests.helpers import Person


class Night:
    """Every round's code is `secret`. With no `set_clock`, nobody can guess."""

    def __init__(self, host, set_clock=None, secret="1234", **options):
        self.host, self.set_clock, self.secret = host, set_clock, secret
        made = host.send("/rooms", {"kind": "party", "host_plays": False} | options)
        assert made.status_code == 200, made.content
        self.room = made.json()
        self.pages = f"/game-night/{self.room['id']}"

    def join(self, *people):
        for person in people:
            joined = person.act(self.room, "join")
            assert joined.status_code == 200, joined.content
        return people

    def guests(self, count):
        return self.join(*(Person() for _ in range(count)))

    def order(self, action):
        done = self.host.act(self.room, action)
        assert done.status_code == 200, done.content
        return done.json()

    def begin(self, action="start"):
        self.order(action)
        self.fix_secret()

    def fix_secret(self):
        """And lets the countdown pass."""
        Board.objects.playing().filter(rooms=self.room["id"]).update(secret=self.secret)
        current = PartyRound.objects.filter(night__room=self.room["id"], ended_at=None)
        current.update(secret=self.secret)
        if self.set_clock:
            self.wait(3)

    def wait(self, seconds):
        self.set_clock(timezone.now() + timedelta(seconds=seconds))

    def solve(self, person, guesses=2):
        return person.play_in(self.room, *["5555"] * (guesses - 1), self.secret)

    def give_up(self, person):
        return person.give_up(person.see(self.room)["board"]).json()

    def set(self, **rules):
        return self.host.send(f"/rooms/{self.room['id']}/party", rules, "patch")

    def own(self, person):
        return next(each for each in person.see(self.room)["players"] if each["you"])

    def remove(self, seat):
        return self.host.delete(f"/api/rooms/{self.room['id']}/seats/{seat}")

    def table(self, *columns):
        return [tuple(map(each.get, columns)) for each in self.host.see(self.room)["standings"]]
