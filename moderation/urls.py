from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from accounts.rate_limits import OTHER_FORMS, by_address
from moderation import site, views
from moderation.admin.front_page import front_page

urlpatterns = [
    path("players/<str:username>/report/", views.report_player, name="report"),
    path("clubs/join/<str:code>/report/", views.report_club, name="report_club"),
    path("accounts/appeal/", views.appeal, name="appeal"),
    path("accounts/warning/", views.warning, name="warning"),
    # The log hides whatever follows "/reset/key/".
    path(
        "accounts/from-host/reset/key/<int:entry>-<slug:signature>/",
        by_address(OTHER_FORMS, views.password_link),
        name="password_link",
    ),
    path("announcements/current/", views.current_announcement),
    path(
        "announcements/<int:pk>/dismiss/", views.dismiss_announcement, name="dismiss_announcement"
    ),
    # These three take the place of the admin's own pages.
    path("admin/", admin.site.admin_view(front_page)),
    path("admin/login/", site.sign_in),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
]
