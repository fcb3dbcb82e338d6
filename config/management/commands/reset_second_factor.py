from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.factors import service as factors
from accounts.members import find_member
from common.refusals import Refusal


class Command(BaseCommand):
    help = "Remove a member's passkeys, authenticator app and recovery codes, and sign them out."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their username")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        try:
            user = find_member(name)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        factors.reset(user)
        self.stdout.write(f"{user.username} is signed out everywhere, and has no second factor.")
