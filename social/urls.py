from django.urls import path, register_converter

from social import challenges_views, friends_views, links, report_views, rooms_views

register_converter(links.PastedId, "pasted_id")

urlpatterns = [
    path("together/", rooms_views.together, name="together"),
    path("race/", rooms_views.race, name="race"),
    path("rooms/", rooms_views.new_room, name="new_room"),
    path("rooms/<pasted_id:room_id>", rooms_views.room, name="room"),
    path("challenges/", challenges_views.own_challenges, name="challenges"),
    path("challenges/new/", challenges_views.build, name="new_challenge"),
    path("challenges/<path:typed>/", challenges_views.challenge, name="challenge"),
    path("friends/", friends_views.friends_page, name="friends"),
    path("friends/menu/", friends_views.friends_page, {"as_menu": True}, name="friends_menu"),
    path("players/<str:username>/report/", report_views.report_player, name="report"),
    path("players/<str:username>/", friends_views.profile, name="profile"),
]
