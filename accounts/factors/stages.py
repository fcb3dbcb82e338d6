from allauth.account.stages import LoginStage
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.factors import rules


class SecondStep(LoginStage):  # type: ignore[misc]
    """In place of allauth's own, which would ask it of everyone who has a passkey."""

    key = urlname = "mfa_authenticate"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        user = self.login.user
        is_due = rules.has_second_step(user) and not rules.just_used_passkey(self.request, user)
        return redirect(self.urlname) if is_due else None, True
