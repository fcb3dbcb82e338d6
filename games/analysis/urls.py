from django.urls import path

from games.analysis import views

urlpatterns = [
    path("stats/rounds/<uuid:board_id>/", views.replay, name="replay"),
    path("stats/rounds/<uuid:board_id>/review/", views.replay, {"review_only": True}, "review"),
]
