from django.urls import include, path

from accounts.api import Visitor
from common.api import Api
from hosting import rules_and_privacy
from ui import views

api = Api(title="Code Breaker", version="1", auth=Visitor(), docs_url=None, urls_namespace="api")
for router in [
    "games.boards.api.router",
    "games.solo.api.router",
    "games.review.api.router",
    "games.stats.views.router",
    "games.puzzles.api.router",
    "games.lessons.views.router",
    "accounts.api.router",
    "leaderboards.views.router",
    "social.rooms.api.router",
    "social.races.api.router",
    "social.game_nights.api.router",
    "social.shared_boards.api.router",
    "social.challenges.api.router",
    "social.matches.api.router",
    "social.clubs.api.router",
    "social.classes.api.router",
    "social.inbox.api.router",
    "social.friends.api.router",
    "notifications.api.router",
    "moderation.views.router",
]:
    api.add_router("", router)

urlpatterns = [
    path("api/", api.urls),  # This is first because most requests are guesses.
    path("", include("games.urls")),
    path("", include("social.urls")),
    path("", include("leaderboards.urls")),
    path("", include("notifications.urls")),
    path("", include("accounts.urls")),
    path("", include("moderation.urls")),
    path("rules/", rules_and_privacy.rules, name="rules"),
    path("privacy/", rules_and_privacy.privacy, name="privacy"),
    path("favicon.ico", views.favicon),
    path("robots.txt", views.robots),
]

handler400 = "ui.errors.bad_request"
handler403 = "ui.errors.forbidden"
handler404 = "ui.errors.not_found"
handler500 = "ui.errors.server_error"
