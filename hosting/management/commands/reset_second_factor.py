from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts import devices
from accounts.members import find_member
from accounts.mfa import factors
from accounts.models import User
from accounts.rate_limits import WRONG_CODES, WRONG_CODES_IN_A_RUSH
from accounts.signin import passwords
from common.errors import Refusal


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
        _reset(user)
        self.stdout.write(f"{user.username} is signed out everywhere, and has no second factor.")


@transaction.atomic
def _reset(user: User) -> None:
    """Also signs them out everywhere, since a lost phone may still be signed in."""
    factors.factors_of(user).delete()
    devices.sign_out(devices.of(user))
    passwords.lift_lock_out(user)
    WRONG_CODES_IN_A_RUSH.forget(user.pk)
    WRONG_CODES.forget(user.pk)
