from django.urls import path

from games import stats_views, views

urlpatterns = [
    path("", views.daily, name="daily"),
    path("play/", views.unlimited, name="unlimited"),
    path("stats/", stats_views.statistics, name="stats"),
    path("stats/rounds/<uuid:board_id>/", stats_views.replay, name="replay"),
    path("duel/", views.duel, name="duel"),
    path("help/", views.help_page, name="help"),
]
