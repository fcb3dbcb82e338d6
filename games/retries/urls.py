from django.urls import path

from games.retries import views

urlpatterns = [
    path("stats/rounds/<uuid:board_id>/retry/<int:turn>/", views.try_again, name="try_again"),
    path("retries/<uuid:board_id>/", views.retry, name="retry"),
]
