from allauth.account import views as allauth_views
from django.urls import include, path, re_path

from accounts.signin import views
from accounts.signin.limits import OTHER_FORMS, SIGN_INS, SIGN_UPS, by_address

# These take the place of allauth's own, under the same addresses.
pages = [
    path("login/", by_address(SIGN_INS, allauth_views.login)),
    path("signup/", by_address(SIGN_UPS, views.SignupView.as_view())),
    path("password/change/", by_address(OTHER_FORMS, allauth_views.password_change)),
    path("password/set/", by_address(OTHER_FORMS, allauth_views.password_set)),
    path("reauthenticate/again/", views.sign_in_again, name="sign_in_again"),
    path("password/reset/", by_address(OTHER_FORMS, views.PasswordResetView.as_view())),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        by_address(OTHER_FORMS, views.NewPasswordView.as_view()),
    ),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmEmailView.as_view()),
    path("", include("allauth.account.urls")),
]
urlpatterns = [path("accounts/", include(pages))]
