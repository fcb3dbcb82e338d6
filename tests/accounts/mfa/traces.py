from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes


def of_member(person):
    RecoveryCodes.activate(person.user)
