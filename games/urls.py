from django.urls import path

from games import hubs, offline
from games.lessons import views as lessons
from games.puzzles import views as puzzles
from games.review import views as review
from games.solo import views as solo
from games.stats import views as stats

urlpatterns = [
    path("", solo.daily, name="daily"),
    path("play/", solo.unlimited_page, name="unlimited"),
    path("archive/", solo.archive, name="archive"),
    path("archive/<str:typed>/", solo.archive_day, name="archive_day"),
    path("practice/", solo.practice, name="practice"),
    path("duel/", solo.duel, name="duel"),
    path("help/", solo.help_page, name="help"),
    path("retries/<uuid:board_id>/", solo.retry, name="retry"),
    path("stats/", stats.statistics, name="stats"),
    path("stats/rounds/<uuid:board_id>/", review.replay, name="replay"),
    path("stats/rounds/<uuid:board_id>/review/", review.replay, {"review_only": True}, "review"),
    path("stats/rounds/<uuid:board_id>/records/", stats.record_news),
    path("stats/rounds/<uuid:board_id>/retry/<int:turn>/", solo.try_again, name="try_again"),
    path("stats/rounds/<uuid:board_id>/what-if/<int:turn>/", review.what_if_page, name="what_if"),
    path("puzzles/", puzzles.ladder, name="puzzles"),
    path("puzzles/daily/", puzzles.daily, name="daily_puzzle"),
    path("puzzles/rush/", puzzles.rush, name="rush"),
    path("puzzles/own/", puzzles.own, name="own_puzzles"),
    path("lessons/", lessons.lessons_page, name="lessons"),
    path("first-game/", lessons.first_game, name="first_game"),
    path("games/", hubs.play, name="games"),
    path("learn/", hubs.learn, name="learn"),
    path("you/", hubs.you, name="you"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("sw.js", offline.service_worker),
    path("offline/<slug:page>/", offline.offline_copy, name="offline_copy"),
]
