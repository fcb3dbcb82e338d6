from django.urls import path

from games import views

urlpatterns = [
    path("", views.daily, name="daily"),
    path("play/", views.unlimited, name="unlimited"),
    path("help/", views.help_page, name="help"),
]
