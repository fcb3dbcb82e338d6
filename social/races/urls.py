from django.urls import path

from social.races import views

urlpatterns = [
    path("race/", views.race, name="race"),
]
