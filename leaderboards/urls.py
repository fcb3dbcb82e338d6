from django.urls import path

from leaderboards import views

urlpatterns = [
    path("standings/", views.hub, name="standings"),
    path("leaderboards/", views.leaderboards, name="leaderboards"),
    path("leaderboards/after-daily/", views.after_daily, name="after_daily"),
    path("leaderboards/visibility/", views.choose_visibility, name="leaderboard_visibility"),
]
