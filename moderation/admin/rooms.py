from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from moderation.actions.rooms import close_room
from moderation.admin.base import AdminAction, ModerationAdmin
from social.rooms.models import Phase, Room


@admin.register(Room)
class RoomAdmin(ModerationAdmin):
    list_display = ["code", "kind", "difficulty", "status", "players", "changed_at"]
    list_filter = ["status", "kind"]
    search_fields = ["=code", "=seats__player__user__username"]
    ordering = ["-changed_at"]
    fields = ["kind", "difficulty", "status", "set_up", "host", "players", "changed_at"]
    acts = [
        AdminAction(
            "Close room",
            "Its round ends with no winner, and nobody can come back. This cannot be undone.",
            close_room,
            lambda room: room.status != Phase.CLOSED,
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return Room.objects.prefetch_related("seats__player__user")

    @admin.display
    def set_up(self, room: Room) -> str:
        return room.rulebook.summary(room) or "-"

    @admin.display
    def host(self, room: Room) -> str:
        return next((seat.player.name for seat in room.seats.all() if seat.host), "-")

    @admin.display
    def players(self, room: Room) -> str:
        return ", ".join(s.player.name for s in room.seats.all() if s.is_taken)
