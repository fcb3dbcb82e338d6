from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.ladder, name="puzzles"),
    path("puzzles/daily/", views.daily, name="daily_puzzle"),
    path("puzzles/rush/", views.rush, name="rush"),
    path("puzzles/own/", views.own, name="own_puzzles"),
]
