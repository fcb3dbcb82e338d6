from django.urls import path

from social.pairing import views

urlpatterns = [path("quick-race/", views.quick_race, name="quick_race")]
