from django.urls import path

from social.joining import views

urlpatterns = [
    path("join/", views.join, name="join"),
    path("join/<str:typed>/", views.join, name="join_code"),
    path("race/", views.join, {"page": "social/races/race.html"}, name="race"),
]
