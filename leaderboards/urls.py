from django.urls import path

from leaderboards import views
from leaderboards.models import Kind

urlpatterns = [
    path("standings/", views.leaderboards, {"first": Kind.WEEK}, name="standings"),
    path("leaderboards/", views.leaderboards, name="leaderboards"),
    path("leaderboards/after-daily/", views.after_daily, name="after_daily"),
    path("leaderboards/visibility/", views.choose_visibility, name="leaderboard_visibility"),
]
