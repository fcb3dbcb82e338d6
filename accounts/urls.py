from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.utils.module_loading import import_string
from django.views.generic import TemplateView

from accounts import export, views
from accounts.rate_limits import OTHER_FORMS, SIGN_INS, SIGN_UPS, View, by_address
from accounts.signin import views as signin
from common.rate_limits import RateLimit


def lazy_view(dotted_path: str) -> View:
    """Imports a view on first use, because the passkey and OpenID libraries take much memory."""

    def view(request: HttpRequest, **kwargs: Any) -> Any:
        found = import_string(dotted_path)
        return (found.as_view() if hasattr(found, "as_view") else found)(request, **kwargs)

    return view


def mfa_sign_in(name: str) -> View:
    return by_address(SIGN_INS, lazy_view(f"accounts.mfa.views.{name}"))


def mfa_change(name: str) -> View:
    view = views.second_step_required(lazy_view(f"accounts.mfa.views.{name}"))
    return by_address(OTHER_FORMS, view)


def oidc(name: str, limit: RateLimit) -> View:
    view = by_address(limit, lazy_view(f"accounts.oidc.views.{name}"))

    def if_there_is_a_provider(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.OIDC:
            raise Http404
        return view(request, **kwargs)

    return if_there_is_a_provider


own_account = [
    path("name/", by_address(OTHER_FORMS, views.change_name), name="change_name"),
    path("merge/", views.merge, name="merge"),
    path("notices/<int:up_to>/", views.dismiss_notices, name="dismiss_notices"),
    path("export/", export.download, name="export"),
    path("delete/", views.delete_account, name="delete_account"),
    path("forget/", views.forget_device, name="forget_device"),
    path("devices/", views.device_list, name="devices"),
    path("devices/sign-out/", views.sign_out, name="sign_out_devices"),
    path("devices/<int:pk>/sign-out/", views.sign_out, name="sign_out_device"),
]

# These take the place of allauth's own views, at the same addresses.
passwords = [
    path("login/", by_address(SIGN_INS, allauth_views.login)),
    path("signup/", by_address(SIGN_UPS, signin.SignupView.as_view())),
    path("password/change/", by_address(OTHER_FORMS, allauth_views.password_change)),
    path("password/set/", by_address(OTHER_FORMS, allauth_views.password_set)),
    path("reauthenticate/again/", signin.sign_in_again, name="sign_in_again"),
    path("password/reset/", by_address(OTHER_FORMS, signin.PasswordResetView.as_view())),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        by_address(OTHER_FORMS, signin.NewPasswordView.as_view()),
    ),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", signin.ConfirmEmailView.as_view()),
    path("", include("allauth.account.urls")),
]

# allauth reverses these names.
second_factors = [
    path("login/passkey/", mfa_sign_in("SignInByPasskey"), name="mfa_login_webauthn"),
    path("login/second-step/", mfa_sign_in("SecondStep"), name="mfa_authenticate"),
    path("reauthenticate/app/", mfa_sign_in("ProveByCode"), name="mfa_reauthenticate"),
    path(
        "reauthenticate/passkey/", mfa_sign_in("ProveByPasskey"), name="mfa_reauthenticate_webauthn"
    ),
    path("security/", views.security, name="mfa_index"),
    path("security/passkeys/add/", mfa_change("AddPasskey"), name="mfa_add_webauthn"),
    path(
        "security/passkeys/<int:pk>/remove/",
        mfa_change("RemovePasskey"),
        name="mfa_remove_webauthn",
    ),
    path("security/app/", mfa_change("AddApp"), name="mfa_activate_totp"),
    path("security/app/remove/", mfa_change("RemoveApp"), name="mfa_deactivate_totp"),
    path("security/codes/", mfa_change("RecoveryCodes"), name="mfa_view_recovery_codes"),
    path("security/codes/new/", mfa_change("NewRecoveryCodes"), name="mfa_generate_recovery_codes"),
]

provider = [
    path("provider/", oidc("leave", SIGN_INS), name="provider_sign_in"),
    path("provider/unlink/", oidc("unlink", OTHER_FORMS), name="provider_unlink"),
    # allauth reverses these two names, the first with this parameter.
    re_path(
        r"^(?P<provider_id>provider)/callback/$",
        oidc("come_back", SIGN_INS),
        name="openid_connect_callback",
    ),
    path("provider/name/", oidc("ChooseName", SIGN_UPS), name="socialaccount_signup"),
]

urlpatterns = [
    path(
        "settings/", TemplateView.as_view(template_name="accounts/settings.html"), name="settings"
    ),
    path("settings/language/", views.choose_language, name="choose_language"),
    path("accounts/", include([*own_account, *passwords, *second_factors, *provider])),
]
