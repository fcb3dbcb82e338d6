from django.urls import path

from games.stats import views

urlpatterns = [path("stats/", views.statistics, name="stats")]
