from django.urls import path

from games import stats_views, views

urlpatterns = [
    path("", views.daily, name="daily"),
    path("play/", views.unlimited, name="unlimited"),
    path("stats/", stats_views.statistics, name="stats"),
    path("stats/rounds/<uuid:board_id>/", stats_views.replay, name="replay"),
    path(
        "stats/rounds/<uuid:board_id>/review/", stats_views.replay, {"review_only": True}, "review"
    ),
    path("archive/", views.archive, name="archive"),
    path("archive/<str:typed>/", views.archive_day, name="archive_day"),
    path("practice/", views.practice, name="practice"),
    path("duel/", views.duel, name="duel"),
    path("help/", views.help_page, name="help"),
]
