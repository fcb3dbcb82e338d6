from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from moderation.actions.rooms import close_room
from moderation.admin.base import Act, ModerationAdmin
from social.game_nights.models import Party
from social.rooms.models import Phase, Room
from social.shared_boards.kind import SharedBoardKind
from social.shared_boards.models import Teamwork


@admin.register(Room)
class RoomAdmin(ModerationAdmin):
    list_display = ["code", "kind", "difficulty", "status", "players", "changed_at"]
    list_filter = ["status", "kind", "pace"]
    search_fields = ["=code", "=seats__player__user__username"]
    ordering = ["-changed_at"]
    fields = ["kind", "difficulty", "status", "set_up", "host", "players", "changed_at"]
    acts = [
        Act(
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
        if party := Party.objects.filter(room=room).first():
            number = party.latest.number if party.latest else 0
            door = "locked" if party.locked else "open"
            return f"Round {number} of {party.length}, {party.minutes} min each. It is {door}."
        if room.kind == SharedBoardKind.name:
            teamwork = Teamwork.of(room)
            guests = "anyone" if teamwork.open_to_all else "friends"
            return f"Style: {teamwork.style}. Open to {guests}. Pace: {room.get_pace_display()}."
        return "-"

    @admin.display
    def host(self, room: Room) -> str:
        return next((seat.player.name for seat in room.seats.all() if seat.host), "-")

    @admin.display
    def players(self, room: Room) -> str:
        return ", ".join(s.player.name for s in room.seats.all() if s.is_taken)
