from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.crypto import get_random_string

from accounts.models import Club, User
from common.errors import Refusal
from hosting.demo import clubs, together
from hosting.demo.members import add, remove
from social.classes import pupils
from social.game_nights.models import KIND
from social.rooms.models import CODE_LETTERS, Room

CLASS_SIZE = 24


class Command(BaseCommand):
    help = "Add made-up members, named demo_…, with friends, rounds and reports."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--members", default=40, type=int, help="how many there should be")
        parser.add_argument("--rounds", default=30, type=int, help="for each new member")
        parser.add_argument("--no-rows", action="store_true", help="store results but no guesses")
        parser.add_argument(
            "--game-night", metavar="CODE", help=f"have {CLASS_SIZE} of them play in yours"
        )
        parser.add_argument("--remove", action="store_true", help="take them all out again")

    def handle(self, *args: Any, members: int, rounds: int, **options: Any) -> None:
        if min(members, rounds) < 0:
            raise CommandError("--members and --rounds cannot be negative.")
        present = User.objects.filter(is_demo=True, pupil_name="")
        if options["remove"]:
            remove()
        else:
            add(members - present.count(), rounds, with_rows=not options["no_rows"])
        self.stdout.write(f"There are {present.count()} demo members.")
        if options["game_night"]:
            self._play_along(options["game_night"])
        else:
            self._let_the_host_in()

    def _let_the_host_in(self) -> None:
        """Each run gives a new password. `MemberBackend` keeps them out of a public site."""
        family, school = clubs.of_kind(Club.Kind.CLUB), clubs.of_kind(Club.Kind.CLASS)
        if settings.HTTPS or not (family and school):
            return
        password = get_random_string(12, CODE_LETTERS).lower()
        for role, club in ("member", family), ("teacher", school):
            user = clubs.owner_of(club)
            user.set_password(password)
            user.save(update_fields=["password"])
            self.stdout.write(f"To be a {role}, sign in as {user} with the password {password}")
        for pupil in pupils.pupils_of(school)[:1]:
            self.stdout.write(f"To be a pupil, open /class/ and type {pupil.card.spaced_code}")

    def _play_along(self, code: str) -> None:
        room = Room.objects.open().filter(kind=KIND, code=code.upper()).first()
        if room is None:
            raise CommandError(f"No open game night has the code {code}.")
        self.stdout.write("They are joining, and will play until its last round ends.")
        try:
            together.play_along(room, CLASS_SIZE)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
