from django.urls import path

from leaderboards.standings import views

urlpatterns = [
    path("leaderboards/", views.leaderboards, name="leaderboards"),
    path("leaderboards/after-daily/", views.after_daily, name="after_daily"),
    path("leaderboards/visibility/", views.choose_visibility, name="leaderboard_visibility"),
]
