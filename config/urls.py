from django.urls import include, path

from common import features
from config.api import api
from config.pages import export, offline, views

urlpatterns = [
    path("api/", api.urls),  # First, since most requests are guesses.
    *(path("", include(module)) for module in features.modules("urls")),
    path("", include("config.places.urls")),
    path("accounts/export/", export.download, name="export"),
    path("admin/", include("moderation.urls")),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("sw.js", offline.service_worker),
    path("offline/<slug:page>/", offline.offline_copy, name="offline_copy"),
    path("favicon.ico", views.favicon),
    path("robots.txt", views.robots),
]

handler400 = "config.pages.errors.bad_request"
handler403 = "config.pages.errors.forbidden"
handler404 = "config.pages.errors.not_found"
handler500 = "config.pages.errors.server_error"
