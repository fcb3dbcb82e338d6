from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Club, User
from accounts.models.clubs import Role
from common.errors import Refusal
from hosting.demo import clubs, together
from hosting.demo.members import add, remove
from social.classes import pupils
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
        parser.add_argument("--teacher", metavar="NAME", help="make this member teach their class")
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
        self._show_clubs(options["teacher"])
        if options["game_night"]:
            self._play_along(options["game_night"])

    def _show_clubs(self, teacher: str | None) -> None:
        if family := clubs.of_kind(Club.Kind.CLUB):
            self.stdout.write(f"Join their family's club with the code {family.join_code}.")
        demo_class = clubs.of_kind(Club.Kind.CLASS)
        for pupil in pupils.pupils_of(demo_class)[:1] if demo_class else []:
            self.stdout.write(f"Be a pupil at /class/ with the code {pupil.card.spaced_code}.")
        if not teacher:
            return
        if not (demo_class and (user := User.objects.named(teacher)) and not user.is_pupil):
            raise CommandError("--teacher needs a member's name, and a demo of 8 members or more.")
        demo_class.memberships.get_or_create(user=user, defaults={"role": Role.DEPUTY})
        self.stdout.write(f"{user} now teaches the class at {demo_class.get_absolute_url()}.")

    def _play_along(self, code: str) -> None:
        room = Room.objects.open().filter(kind=KIND, code=code.upper()).first()
        if room is None:
            raise CommandError(f"No open game night has the code {code}.")
        self.stdout.write("They are joining, and will play until its last round ends.")
        try:
            together.play_along(room, CLASS_SIZE)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
