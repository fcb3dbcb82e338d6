"""allauth's pages for making and using a second factor."""

from typing import Any

from allauth.account.utils import passthrough_next_redirect_url
from allauth.mfa.base import views as base_views
from allauth.mfa.recovery_codes import views as code_views
from allauth.mfa.totp import views as app_views
from allauth.mfa.webauthn import views as passkey_views
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _

from accounts import players
from accounts.allauth_internals import begin_passkey_registration, record_authentication
from accounts.mfa import encryption, factors, forms
from accounts.rate_limits import SIGN_INS
from common.rate_limits import address_of


def _say_why(request: HttpRequest, form: Any) -> None:
    """allauth reports a failed passkey as an incorrect code, so this shows a clearer message."""
    errors = [error for error in form.non_field_errors().as_data() if not error.code]
    unknown = _("That passkey did not work. It may have been removed. Try again, or another way.")
    messages.error(request, errors[0].message if errors else unknown)


def _after_adding(request: HttpRequest) -> str:
    """Records that this session has used a second factor, and returns the next page's URL."""
    user = players.require_member(request)
    record_authentication(request, user, "mfa")
    stored = factors.factors_of(user).get(type=factors.RECOVERY_CODES)
    codes = stored.wrap()
    if not encryption.can_read(stored):
        stored.delete()
        codes = codes.activate(user)
    has_news = factors.has_second_step(user) and not codes.did_view
    return reverse("mfa_view_recovery_codes" if has_news else "mfa_index")


class SignInByPasskey(passkey_views.LoginWebAuthnView):  # type: ignore[misc]
    form_class = forms.SignInPasskeyForm

    def get(self, request: HttpRequest) -> Any:
        # This is limited because each challenge is stored in a session.
        SIGN_INS.spend(address_of(request))
        return super().get(request)

    def form_invalid(self, form: Any) -> HttpResponse:
        _say_why(self.request, form)
        return redirect(
            passthrough_next_redirect_url(self.request, reverse("account_login"), "next")
        )


class SecondStep(base_views.AuthenticateView):  # type: ignore[misc]
    template_name = "accounts/factors/second_step.html"
    form_class = forms.SecondStepCodeForm
    webauthn_form_class = forms.SecondStepPasskeyForm

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data() | {"kinds": factors.kinds_of(self.stage.login.user)}

    def form_invalid(self, form: Any) -> Any:
        if form is not self.webauthn_form:
            return super().form_invalid(form)
        _say_why(self.request, form)
        return redirect("mfa_authenticate")


class ProveByCode(base_views.ReauthenticateView):  # type: ignore[misc]
    template_name = "accounts/factors/prove_by_code.html"
    form_class = forms.ProofCodeForm


class ProveByPasskey(passkey_views.ReauthenticateWebAuthnView):  # type: ignore[misc]
    template_name = "accounts/factors/prove_by_passkey.html"
    form_class = forms.ProofPasskeyForm

    def form_invalid(self, form: Any) -> HttpResponse:
        _say_why(self.request, form)
        return redirect(self.passthrough_next_url(self.request.path))


class AddPasskey(passkey_views.AddWebAuthnView):  # type: ignore[misc]
    template_name = "accounts/factors/add_passkey.html"
    form_class = forms.AddPasskeyForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {"options": begin_passkey_registration(self.request.user)}

    def get_success_url(self) -> str:
        return _after_adding(self.request)

    def form_invalid(self, form: Any) -> HttpResponse:
        _say_why(self.request, form)
        return redirect("mfa_add_webauthn")


class AddApp(app_views.ActivateTOTPView):  # type: ignore[misc]
    template_name = "accounts/factors/add_app.html"
    form_class = forms.AddAppForm

    def get_context_data(self, **kwargs: Any) -> Any:
        context = super().get_context_data(**kwargs)
        key = context["form"].secret
        return context | {"key": " ".join(key[at : at + 4] for at in range(0, len(key), 4))}

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        del self.request.session[forms.OFFERED_KEY]
        app = factors.factors_of(form.user).get(type=factors.APP)
        # A code that is validated cannot be used again.
        app.wrap().validate_code(form.cleaned_data["code"])
        return response

    def get_success_url(self) -> str:
        return _after_adding(self.request)


class RecoveryCodes(code_views.ViewRecoveryCodesView):  # type: ignore[misc]
    template_name = "accounts/factors/recovery_codes.html"


class Button:
    """A mixin for views with no page of their own, which the security page posts to."""

    request: HttpRequest

    def render_to_response(self, context: dict[str, Any]) -> HttpResponse:
        return redirect("mfa_index")


class RemovePasskey(Button, passkey_views.RemoveWebAuthnView):  # type: ignore[misc]
    success_url = reverse_lazy("mfa_index")


class RemoveApp(Button, app_views.DeactivateTOTPView):  # type: ignore[misc]
    pass


class NewRecoveryCodes(Button, code_views.GenerateRecoveryCodesView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        messages.success(self.request, _("These codes are new. The old ones no longer work."))
        return super().form_valid(form)
