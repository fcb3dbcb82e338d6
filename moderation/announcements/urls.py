from django.urls import path

from moderation.announcements import views

urlpatterns = [
    path("announcements/current/", views.current),
    path("announcements/<int:pk>/dismiss/", views.dismiss, name="dismiss_announcement"),
]
