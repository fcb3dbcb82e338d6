from datetime import datetime
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.errors import Conflict
from games.boards import policies
from games.boards.models import Board, Status
from social.game_nights import absent_host, nights, rounds
from social.game_nights.models import KIND, MODE, Night, Party, PartyEntry
from social.game_nights.schemas import PartyFields, PartyOptions, PartyOut, Removed, Stage
from social.game_nights.standings import standings_of
from social.rooms import kinds, presence
from social.rooms.kinds import KINDS
from social.rooms.models import Phase, Room, Seat, SeatQuerySet
from social.rooms.rooms import NEW_ROOMS, TimedRoomPolicy
from social.rooms.schemas import PlayerOut, player_out

FEWEST = 2


@kinds.register
class GameNightKind(kinds.RoomKind):
    name, label = KIND, _("game night")
    templates = "social/game_nights"
    invitation = _("{sender} invites you to a game night.")
    preview = _("Join my game night on Code Breaker")
    full_message = _("This game night is full.")
    closed_message = _("This game night has closed.")
    shut_down_message = _("This game night was closed by a moderator.")
    removed_message = _("The host has removed you from this game night. They can let you back in.")
    capacity = 40
    fields, options = PartyFields, PartyOptions
    takes_latecomers = host_can_readmit = True
    # Forty strangers may be here, so they have no way to reach each other.
    socket_messages = set()
    only_host_sees_clues = only_hosts_blocks_count = True
    # They guess many times a second, and most guesses change nothing on another player's phone.
    seconds_between_snapshots = 1

    def set_up(self, room: Room, options: PartyOptions) -> None:
        chosen = {"length": options.rounds, **options.model_dump(exclude={"rounds"})}
        room.party = Party.objects.update_or_create(room=room, defaults=chosen)[0]

    def check_admission(self, room: Room, player: Player | None) -> None:
        if room.party.locked and not room.seats.filter(player=player).exists():
            raise Conflict(
                _("The host has locked this game night. Ask them to unlock it."), "room_locked"
            )
        if (night := room.party.current_night) and not nights.has_room_for(night, player):
            raise Conflict(self.full_message, "room_full")

    def places_taken(self, room: Room) -> int:
        return room.seats.taken().count() - (not room.party.host_plays)

    def removable(self, room: Room) -> SeatQuerySet:
        """Somebody who has left is still in the standings, perhaps under an unwanted name."""
        return room.seats.all()

    def seated(self, room: Room, seat: Seat) -> None:
        if night := room.party.current_night:
            nights.reseat(night, seat)
            night.lines.filter(seat=seat.pk).update(removed=False)
        if current := room.party.in_play:
            rounds.let_in(room, current, seat)

    def unseated(self, room: Room, seat: Seat) -> None:
        if not room.party.plays(seat):
            # The host who only watched has left, and the next host is a player.
            room.party.host_plays = True
            room.party.save()
        if night := room.party.current_night:
            removed = room.seats.filter(pk=seat.pk, state=Seat.State.REMOVED)
            night.lines.filter(seat__in=removed.values("pk")).update(removed=True)

    def host_changed(self, room: Room, host: Seat) -> None:
        if night := room.party.current_night:
            night.hosts.add(host.player)

    def handed_over(self, room: Room, guest: Player, member: Player) -> None:
        """Moves the line of a night that is still on. Finished nights move only in a merge."""
        if room.status != Phase.CLOSED:
            member.hosted_nights.add(*guest.hosted_nights.filter(room=room.pk))
        if night := room.party.current_night:
            night.lines.filter(player=guest, seat__in=room.seats.values("pk")).update(player=member)

    def results_url(self, room: Room, player: Player) -> str | None:
        night = Night.objects.open_to(player).filter(room=room.pk).first()
        return night.get_absolute_url() if night else None

    def begin(self, room: Room) -> None:
        if self.places_taken(room) < FEWEST:
            raise Conflict(_("A game night needs two players or more."), "no_rival")
        rounds.begin_next(room, nights.begin(room, room.seats.get(host=True)))

    def rematch(self, room: Room, seat: Seat) -> None:
        # Each night is stored for good, so it counts as a new room.
        NEW_ROOMS.spend(seat.player_id)
        self.begin(room)

    def referee(self, room: Room, now: datetime) -> None:
        if room.status != Phase.CLOSED:
            rounds.referee(room, now)
            absent_host.pass_on_if_due(room, now)

    def closed(self, room: Room, now: datetime) -> None:
        rounds.end(room, now)
        nights.end(room, now)

    def due_at(self, room: Room) -> datetime | None:
        moments = [room.deadline, absent_host.passes_at(room, room.everyone)]
        moments.append(rounds.stops_waiting_at(room.everyone))
        return min(filter(None, moments), default=None)

    def board_changed(self, room: Room, board: Board, now: datetime) -> None:
        presence.note_activity(room.seats.filter(host=True, board=board))
        if board.status == Status.WON:
            rounds.record_win(board, now)
        elif board.is_over and board.finished_at == room.deadline:
            room.seats.filter(board=board).update(timed_out=True)
        if board.is_over:
            rounds.referee(room, now)
            # The board is about to be sent back, and this guess may have ended the round.
            board.sealed = room.deadline is not None

    def page_for(self, snapshot: Any) -> str:
        hosts = any(player.you and player.host for player in snapshot.players)
        only_watches = hosts and not snapshot.party.host_plays
        return f"{self.templates}/{'screen' if only_watches else 'room'}.html"

    def prepare(self, rooms: list[Room]) -> None:
        prefetch_related_objects(rooms, Prefetch("party", Party.objects.select_related("night")))
        for room in rooms:
            room.prepared = standings_of(room.party.night) if room.party.night else []

    def players(self, room: Room) -> list[PlayerOut]:
        """Somebody who has left stays on show if they have played."""
        ranked = {standing.seat for standing in room.prepared}
        return [
            player_out(seat)
            for seat in room.everyone
            if seat.is_taken
            or (seat.state == Seat.State.LEFT and (seat.board or seat.pk in ranked))
        ]

    def describe(self, own: Seat) -> PartyFields:
        room = own.room
        party, latest = room.party, room.party.latest
        night = party.night
        # Somebody who became host after the night ended does not count as its host.
        hosted = own.host and (
            night is None or night.ended_at is None or night.was_hosted_by(own.player_id)
        )
        is_hidden = night is not None and night.standings_hidden
        removed = (seat for seat in room.everyone if seat.state == Seat.State.REMOVED)
        return PartyFields(
            round=latest.number if latest else 0,
            rounds=party.length,
            standings=room.prepared if hosted or not is_hidden else [],
            party=PartyOut(
                stage=_stage(party),
                minutes=party.minutes,
                host_plays=party.host_plays,
                locked=party.locked,
                standings_hidden=party.standings_hidden,
                night=party.night_id,
                hosted=hosted,
                secret=latest.secret if latest and latest.ended_at else None,
                removed=[Removed(seat=s.pk, name=s.name) for s in removed] if own.host else [],
            ),
        )


def _stage(party: Party) -> Stage:
    if party.latest is None:
        return "lobby"
    if party.in_play:
        return "round"
    return "between" if party.room.status == Phase.PLAYING else "over"


@policies.register
class GameNightPolicy(TimedRoomPolicy):
    mode, label = MODE, _("Game night")

    def admits(self, board: Board, player: Player) -> bool:
        """A host may look at anybody's board once its round has ended."""
        if board.player_id == player.pk:
            return True
        hosted = PartyEntry.objects.filter(board=board, round__night__hosts=player)
        return board.is_over and not board.sealed and hosted.exists()

    def check_guess(self, board: Board, now: datetime) -> None:
        if board.started_at and now < board.started_at:
            raise Conflict(_("The round has not begun."), "not_begun")
        if not Seat.objects.taken().filter(room__boards=board, board=board).exists():
            raise Conflict(KINDS[KIND].removed_message, "removed")
