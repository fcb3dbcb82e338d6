from django.urls import path

from social.races import views

urlpatterns = [
    path("bots/", views.bots, name="bots"),
    path("race/reminder/", views.reminder),
    path("race/<uuid:room_id>/sides/", views.sides, name="race_sides"),
]
