from django.urls import path

from notifications import views

urlpatterns = [
    path("settings/notifications/", views.switches, name="notifications"),
    path("unsubscribe/<slug:token>/", views.unsubscribe, name="unsubscribe"),
]
