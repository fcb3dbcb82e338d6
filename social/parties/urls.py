from django.urls import path

from social.parties import views

urlpatterns = [
    path("game-night/", views.start, name="game_night"),
    path("game-night/<uuid:room_id>/screen/", views.screen, name="party_screen"),
    # Each of these takes a room's id too.
    path("game-night/<uuid:night_id>/results/", views.results, name="party_results"),
    path("game-night/<uuid:night_id>/results.csv", views.spreadsheet, name="party_csv"),
    path("game-night/<uuid:night_id>/rounds/<int:number>/", views.one_round, name="party_round"),
    path("game-night/<uuid:night_id>/rounds/<int:number>/working/", views.working),
]
