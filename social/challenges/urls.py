from django.urls import path

from social.challenges import views

urlpatterns = [
    path("challenges/", views.own_challenges, name="challenges"),
    path("challenges/new/", views.build, name="new_challenge"),
    path("challenges/<path:typed>/", views.challenge, name="challenge"),
]
