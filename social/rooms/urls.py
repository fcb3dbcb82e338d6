from django.urls import path, register_converter

from social import links
from social.rooms import views

register_converter(links.PastedId, "pasted_id")

urlpatterns = [
    path("rooms/", views.new_room, name="new_room"),
    path("rooms/<pasted_id:room_id>", views.room, name="room"),
]
