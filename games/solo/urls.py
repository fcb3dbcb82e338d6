from django.urls import path

from games.solo import views

urlpatterns = [
    path("", views.daily, name="daily"),
    path("play/", views.unlimited, name="unlimited"),
    path("archive/", views.archive, name="archive"),
    path("archive/<str:typed>/", views.archive_day, name="archive_day"),
    path("practice/", views.practice, name="practice"),
    path("duel/", views.duel, name="duel"),
    path("help/", views.help_page, name="help"),
]
