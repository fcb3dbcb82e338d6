from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from config import console, export, offline, views
from config.api import api

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("", include("social.urls")),
    path("accounts/export/", export.download, name="export"),
    path("", include("leaderboards.urls")),
    path("admin/", admin.site.admin_view(console.front_page)),
    path("admin/login/", console.sign_in),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    path("api/", api.urls),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("sw.js", offline.service_worker),
    path("offline/<slug:page>/", offline.offline_copy, name="offline_copy"),
    path("favicon.ico", views.favicon),
    path("robots.txt", views.robots),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler429 = "config.errors.too_fast"
handler500 = "config.errors.server_error"
