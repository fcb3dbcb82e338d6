from django.urls import path

from config.places import views

urlpatterns = [
    path("games/", views.play, name="games"),
    path("learn/", views.learn, name="learn"),
    path("together/", views.together, name="together"),
    path("standings/", views.standings, name="standings"),
    path("you/", views.you, name="you"),
]
