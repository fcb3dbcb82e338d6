from django.urls import include, path

from config import views
from config.api import api

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("api/", api.urls),
    path("favicon.ico", views.favicon),
    path("robots.txt", views.robots),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
