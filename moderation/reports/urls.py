from django.urls import path

from moderation.reports import views

urlpatterns = [
    path("players/<str:username>/report/", views.report_player, name="report"),
    path("accounts/appeal/", views.appeal, name="appeal"),
]
