from django.urls import path, register_converter
from django.views.generic import RedirectView

from common.links import PastedId
from social import hub, join_box
from social.challenges import views as challenges
from social.friends import views as friends
from social.game_nights import views as nights
from social.inbox import views as inbox
from social.matches import views as matches
from social.races import views as races
from social.rooms import views as rooms
from social.shared_boards import views as shared_boards

register_converter(PastedId, "pasted_id")

urlpatterns = [
    path("together/", hub.together, name="together"),
    path("join/", join_box.join, name="join"),
    path("join/<str:typed>/", join_box.join, name="join_code"),
    path("rooms/", rooms.new_room, name="new_room"),
    path("rooms/<pasted_id:room_id>", rooms.room, name="room"),
    path("shared-board/", shared_boards.start, name="shared_board"),
    # Races
    path("race/", races.choose_rival, name="race"),
    path("race/reminder/", races.reminder),
    path("race/<uuid:room_id>/sides/", races.sides, name="race_sides"),
    path("bots/", RedirectView.as_view(url="/race/#bots", http_method_names=["get", "head"])),
    path("quick-race/", races.quick_race, name="quick_race"),
    # Game nights. Where a night's id is taken, the id of its room works too.
    path("game-night/", nights.start, name="game_night"),
    path("game-night/<uuid:room_id>/screen/", nights.screen, name="night_screen"),
    path("game-night/<uuid:night_id>/results/", nights.results, name="night_results"),
    path("game-night/<uuid:night_id>/results.csv", nights.spreadsheet, name="night_csv"),
    path("game-night/<uuid:night_id>/rounds/<int:number>/", nights.one_round, name="night_round"),
    path("game-night/<uuid:night_id>/rounds/<int:number>/working/", nights.working),
    # Challenges
    path("challenges/", challenges.own_challenges, name="challenges"),
    path("challenges/new/", challenges.build, name="new_challenge"),
    path("challenges/new/<str:username>/", challenges.build, name="new_challenge"),
    path("challenges/<uuid:challenge_id>/send/", challenges.send, name="send_challenge"),
    path("challenges/<path:typed>/", challenges.challenge, name="challenge"),
    # Matches
    path("matches/", matches.own_matches, name="matches"),
    path("matches/new/", matches.new_match, name="new_match"),
    path("matches/<uuid:match_id>/", matches.match, name="match"),
    path("matches/<uuid:match_id>/play/", matches.play, name="play_match"),
    path("matches/<uuid:match_id>/decline/", matches.decline, name="decline_match"),
    path("matches/<uuid:match_id>/codes/<int:number>/", matches.code, name="match_code"),
    # The inbox
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/<int:notice_id>/decline/", inbox.decline, name="decline_line"),
    # Friends
    path("friends/", friends.friends_page, name="friends"),
    path("friends/menu/", friends.friends_page, {"as_menu": True}, name="friends_menu"),
    path("players/<str:username>/", friends.profile, name="profile"),
]
