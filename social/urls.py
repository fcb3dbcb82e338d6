from django.urls import include, path, register_converter
from django.views.generic import RedirectView

from common.links import PastedId
from social import hub, join_box
from social.challenges import views as challenges
from social.classes import pupil_views, teacher_views
from social.clubs import views as clubs
from social.friends import views as friends
from social.game_nights import views as nights
from social.inbox import views as inbox
from social.matches import views as matches
from social.races import views as races
from social.rooms import views as rooms
from social.shared_boards import views as shared_boards

register_converter(PastedId, "pasted_id")

for_teachers = [
    path("", teacher_views.class_page, name="class"),
    path("work.csv", teacher_views.spreadsheet, name="class_csv"),
    path("work/", teacher_views.set_work, name="class_work"),
    path("cards/", teacher_views.cards, name="class_cards"),
    path("devices/", teacher_views.devices, name="class_devices"),
    path("change/", teacher_views.change_class, name="change_class"),
    path("pupils/", teacher_views.add_pupils, name="add_pupils"),
    path("pupils/<int:pupil_id>/", teacher_views.pupil, name="pupil"),
    path("pupils/<int:pupil_id>/<uuid:board_id>/", teacher_views.review, name="pupil_review"),
]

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
    # Clubs
    path("clubs/", clubs.own_clubs, name="clubs"),
    path("clubs/join/<str:code>/", clubs.join, name="join_club"),
    path("clubs/<uuid:club_id>/", clubs.club, name="club"),
    path("clubs/<uuid:club_id>/today/", clubs.club, {"all_rounds": True}, "club_today"),
    path("clubs/<uuid:club_id>/members/", clubs.members, name="club_members"),
    path("clubs/<uuid:club_id>/rooms/", clubs.open_room, name="club_room"),
    path(
        "clubs/<uuid:club_id>/challenges/<uuid:challenge_id>/",
        clubs.send_challenge,
        name="club_challenge",
    ),
    path("clubs/<uuid:club_id>/leave/", clubs.leave, name="leave_club"),
    path("clubs/<uuid:club_id>/delete/", clubs.delete, name="delete_club"),
    # Classes, for their pupils
    path("class/", pupil_views.door, name="class_door"),
    path("class/<uuid:club_id>/<int:pupil_id>/", pupil_views.pictures, name="pupil_pictures"),
    path("class/next/", pupil_views.next_pupil, name="next_pupil"),
    path("class/own-account/", pupil_views.own_account, name="own_account"),
    path("set-work/<uuid:assignment_id>/", pupil_views.set_code, name="set_work"),
    # Classes, for their teachers
    path("classes/<uuid:club_id>/", include(for_teachers)),
    # The inbox
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/<int:notice_id>/decline/", inbox.decline, name="decline_line"),
    # Friends
    path("friends/", friends.friends_page, name="friends"),
    path("friends/menu/", friends.friends_page, {"as_menu": True}, name="friends_menu"),
    path("players/<str:username>/", friends.profile, name="profile"),
]
