from django.urls import include, path

from accounts.factors.views import for_the_proven, security
from accounts.signin.limits import OTHER_FORMS, SIGN_INS, View, by_address
from common.lazy_views import on_first_use


def way_in(name: str) -> View:
    return by_address(SIGN_INS, on_first_use(f"accounts.factors.ceremonies.{name}"))


def change(name: str) -> View:
    return by_address(
        OTHER_FORMS, for_the_proven(on_first_use(f"accounts.factors.ceremonies.{name}"))
    )


# The names are those that allauth looks for.
pages = [
    path("login/passkey/", way_in("SignInByPasskey"), name="mfa_login_webauthn"),
    path("login/second-step/", way_in("SecondStep"), name="mfa_authenticate"),
    path("reauthenticate/app/", way_in("ProveByCode"), name="mfa_reauthenticate"),
    path("reauthenticate/passkey/", way_in("ProveByPasskey"), name="mfa_reauthenticate_webauthn"),
    path("security/", security, name="mfa_index"),
    path("security/passkeys/add/", change("AddPasskey"), name="mfa_add_webauthn"),
    path("security/passkeys/<int:pk>/remove/", change("RemovePasskey"), name="mfa_remove_webauthn"),
    path("security/app/", change("AddApp"), name="mfa_activate_totp"),
    path("security/app/remove/", change("RemoveApp"), name="mfa_deactivate_totp"),
    path("security/codes/", change("RecoveryCodes"), name="mfa_view_recovery_codes"),
    path("security/codes/new/", change("NewRecoveryCodes"), name="mfa_generate_recovery_codes"),
]
urlpatterns = [path("accounts/", include(pages))]
