from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from common.errors import Refusal
from hosting.demo import together
from hosting.demo.members import add, remove
from social.game_nights.models import KIND
from social.rooms.models import Room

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
        present = User.objects.filter(is_demo=True)
        if options["remove"]:
            remove()
        else:
            add(members - present.count(), rounds, with_rows=not options["no_rows"])
        self.stdout.write(f"There are {present.count()} demo members.")
        if options["game_night"]:
            self._play_along(options["game_night"])

    def _play_along(self, code: str) -> None:
        room = Room.objects.open().filter(kind=KIND, code=code.upper()).first()
        if room is None:
            raise CommandError(f"No open game night has the code {code}.")
        self.stdout.write("They are joining, and will play until its last round ends.")
        try:
            together.play_along(room, CLASS_SIZE)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
