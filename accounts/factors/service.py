from django.db import transaction

from accounts.devices import service as devices
from accounts.factors import rules
from accounts.models import User
from accounts.signin import passwords
from accounts.signin.limits import WRONG_CODES, WRONG_CODES_IN_A_RUSH


@transaction.atomic
def reset(user: User) -> None:
    """For somebody who has lost theirs, perhaps with a phone that is still signed in."""
    rules.factors_of(user).delete()
    devices.sign_out(devices.of(user))
    passwords.lift_lock_out(user)
    WRONG_CODES_IN_A_RUSH.forget(user.pk)
    WRONG_CODES.forget(user.pk)
