"""What merging, downloading and erasing a player do with this app's data."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import FORMER_PLAYER, Club, Player, User
from accounts.player_data import Fate, PlayerData
from common.database.batches import in_batches
from games.boards import clashes
from games.boards.clashes import Clash
from games.boards.models import Board
from leaderboards.ratings import value_of
from social.challenges import challenges
from social.challenges.models import Attempt, Challenge
from social.clubs import clubs
from social.friends.lists import lists_of
from social.game_nights.models import Night
from social.game_nights.standings import standings_of
from social.matches import matches, results
from social.matches.models import Match
from social.races.models import RaceRecord, Ticket
from social.rooms.account_changes import hand_over, leave_every_room, may_stay
from social.rooms.models import Phase, Room, RoomQuerySet, Seat


class Friends(PlayerData):
    on_erasure = dict.fromkeys(
        [
            "accounts.Friendship.sender",
            "accounts.Friendship.receiver",
            "accounts.Block.blocker",
            "accounts.Block.blocked",
        ],
        Fate.DELETED,
    )

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        lists = lists_of(player.user)
        return {"account": lists.model_dump() | {"friends": [each.name for each in lists.friends]}}


class Clubs(PlayerData):
    """Only members are in clubs, so there is nothing to merge."""

    on_erasure = {
        "accounts.Membership.user": Fate.DELETED,
        "accounts.Club_removed.user": Fate.DELETED,
        "social.WeekLine.user": Fate.ANONYMISED,
        "social.Card.user": Fate.DELETED,
        "social.CodeTry.pupil": Fate.DELETED,
    }

    def export(self, player: Player) -> dict[str, Any]:
        if (user := player.user) is None:
            return {}
        found = [
            {
                "name": each.club.name,
                "kind": each.club.kind,
                "role": each.role,
                "your_name": user.name_in_club,
                "joined_at": each.joined_at,
            }
            for each in user.memberships.select_related("club")
        ]
        weeks = user.week_lines.order_by("monday").values("club__name", "monday", "guesses")
        return {"clubs": found, "club_weeks": weeks.iterator()}

    def obstacle_to_erasure(self, user: User) -> str:
        stranded = (each.club for each in user.memberships.all() if clubs.strands_pupils(each))
        return " ".join(map(clubs.last_teacher_of, stranded))

    def erase(self, player: Player) -> None:
        for club in Club.objects.filter(memberships__user__player=player).locked():
            clubs.leave(club.pk, player.user)


# Later than this after a game, whoever signs in may be the next person at that computer.
SAME_SITTING = timedelta(minutes=15)


class Seats(PlayerData):
    on_erasure = dict.fromkeys(
        ["social.Seat.player", "social.Invitation.sender", "social.Invitation.receiver"],
        Fate.DELETED,
    )

    def carry_over(self, guest: Player, member: Player) -> None:
        for room, seat in _locked_seats(guest, Room.objects.open()):
            if room.status != Phase.FINISHED or timezone.now() - seat.last_here <= SAME_SITTING:
                hand_over(room, seat, member)

    def has_any(self, guest: Player) -> bool:
        return guest.seats.exists()

    def merge_warnings(self, guest: Player, member: Player) -> Iterator[str]:
        if not all(may_stay(room, member) for room in Room.objects.seating(guest)):
            yield _("You will leave a room that your account cannot be in.")

    def merge(self, guest: Player, member: Player) -> None:
        for room, seat in _locked_seats(guest, Room.objects.all()):
            hand_over(room, seat, member)

    def erase(self, player: Player) -> None:
        leave_every_room(player)


def _locked_seats(guest: Player, among: RoomQuerySet) -> list[tuple[Room, Seat]]:
    locked = {room.pk: room for room in among.filter(seats__player=guest).locked()}
    return [(locked[seat.room_id], seat) for seat in guest.seats.filter(room__in=locked)]


class Tickets(PlayerData):
    on_erasure = {"social.Ticket.player": Fate.DELETED}

    def carry_over(self, guest: Player, member: Player) -> None:
        """Keeps the account's own ticket if it has one. A barred member can have none."""
        tickets = Ticket.objects.filter(player=guest)
        if Ticket.objects.filter(player=member).exists() or not (
            member.user and member.user.may_socialise
        ):
            tickets.delete()
        tickets.update(player=member, rating=value_of(member.user_id))

    def merge(self, guest: Player, member: Player) -> None:
        self.carry_over(guest, member)


class Challenges(PlayerData):
    on_erasure = {
        "social.Challenge.maker": Fate.ANONYMISED,
        "social.Challenge_sent_to.user": Fate.DELETED,
        "social.Attempt.player": Fate.DELETED,
    }

    def has_any(self, guest: Player) -> bool:
        return guest.challenges.exists()

    def merge_warnings(self, guest: Player, member: Player) -> Iterator[str]:
        found = _challenge_clashes(guest, member)
        if any(clash.loser.rows for clash in found):
            yield _(
                "Where you tried one challenge in both, both tries stay and its maker sees one."
            )
        losers = _losers(guest, member, found)
        cut_short = {board.player_id for board in losers if board.rows and not board.is_over}
        if guest.pk in cut_short:
            yield _("A challenge that you began as a guest can no longer be played.")
        if member.pk in cut_short:
            yield _("A challenge that you began in your account can no longer be played.")

    def merge(self, guest: Player, member: Player) -> None:
        guest.challenges.update(maker=member)
        both = Attempt.objects.filter(player__in=[guest, member])
        clashes.lock(Board.objects.filter(attempt__in=both))
        for board in _losers(guest, member, _challenge_clashes(guest, member)):
            both.filter(board=board).delete()
            clashes.set_aside(board)
        guest.attempts.update(player=member)
        unopened = notices.inbox_of(member).filter(kind=challenges.SENT.name)
        tried = Challenge.objects.filter(attempts__player=member, sent_to=member.user)
        notices.withdraw(unopened.filter(link__in=[each.get_absolute_url() for each in tried]))

    def export(self, player: Player) -> dict[str, Any]:
        made = in_batches(player.challenges.all(), "created_at")
        return {"challenges": (challenges.describe(each, player).model_dump() for each in made)}

    def erase(self, player: Player) -> None:
        """A challenge outlives its maker for as long as somebody has an attempt at it."""
        # The lock lets the second of two who leave at once see that the first has gone.
        theirs = player.challenges.values("pk").union(player.attempts.values("challenge"))
        list(Challenge.objects.filter(pk__in=theirs).select_for_update(no_key=True).order_by("pk"))
        player.attempts.all().delete()
        # This cannot wait for `on_delete`, since a purge deletes its guests only at the end.
        player.challenges.update(maker=None)
        Challenge.objects.filter(maker=None, attempts=None).delete()


def _losers(guest: Player, member: Player, found: list[Clash]) -> set[Board]:
    """Finds the attempts that stop counting: a second try, or a try at their own code."""
    both = [guest, member]
    at_own_code = Board.objects.filter(attempt__player__in=both, attempt__challenge__maker__in=both)
    return {*at_own_code, *(clash.loser for clash in found)}


def _challenge_clashes(guest: Player, member: Player) -> list[Clash]:
    twice = guest.attempts.filter(challenge__attempts__player=member).select_related("board")
    return [
        Clash(
            account_board=member.attempts.get(challenge=each.challenge_id).board,
            guest_board=each.board,
        )
        for each in twice
    ]


class Matches(PlayerData):
    """Only members play matches, so there is nothing to merge."""

    on_erasure = dict.fromkeys(["social.Match.sender", "social.Match.receiver"], Fate.ANONYMISED)

    def export(self, player: Player) -> dict[str, Any]:
        if (user := player.user) is None:
            return {}
        found = in_batches(Match.objects.of(user).with_details(), "created_at")
        return {"matches": (results.describe(each, user).model_dump() for each in found)}

    def erase(self, player: Player) -> None:
        """A match stays for as long as one of its players does."""
        if player.user:
            # The lock lets the second of two who leave at once see that the first has gone.
            list((theirs := Match.objects.of(player.user)).locked().values("pk"))
            matches.void(theirs)
            theirs.filter(Q(sender=None) | Q(receiver=None)).delete()


class GameNights(PlayerData):
    on_erasure = {
        "social.Line.player": Fate.ANONYMISED,
        "social.Night_hosts.player": Fate.DELETED,
    }

    def has_any(self, guest: Player) -> bool:
        return Night.objects.of(guest).exists()

    def merge(self, guest: Player, member: Player) -> None:
        """Two lines in one night are not combined, or the other players' places would change."""
        guest.lines.update(player=member)
        hosted = Night.hosts.through.objects.filter(player=guest)
        hosted.filter(night__hosts=member).delete()
        hosted.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        own = {*player.lines.values_list("night", flat=True)}
        own |= {*player.hosted_nights.values_list("pk", flat=True)}
        found = in_batches(Night.objects.filter(pk__in=own), "started_at")
        return {"game_nights": (_describe_night(night, player) for night in found)}


def _describe_night(night: Night, player: Player) -> dict[str, Any]:
    hosted = night.was_hosted_by(player.pk)
    shown = standings_of(night) if hosted or not night.standings_hidden else []
    seats = set(night.lines.filter(player=player).values_list("seat", flat=True))
    own = next((each for each in shown if each.seat in seats), None)
    return {
        "id": night.pk,
        "room": night.room,
        "started_at": night.started_at,
        "hosted": hosted,
        "standing": own and own.model_dump(exclude={"seat", "former"}),
    }


class RaceRecords(PlayerData):
    on_erasure = {
        "social.RaceRecord.player": Fate.DELETED,
        "social.RaceRecord.rival": Fate.ANONYMISED,
        "social.BeatenBot.player": Fate.DELETED,
    }

    def merge(self, guest: Player, member: Player) -> None:
        RaceRecord.objects.filter(player__in=[guest, member], rival__in=[guest, member]).delete()
        RaceRecord.objects.filter(player=guest).update(player=member)
        RaceRecord.objects.filter(rival=guest).update(rival=member)
        guest.beaten_bots.filter(bot__in=member.beaten_bots.values("bot")).delete()
        guest.beaten_bots.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        records = in_batches(player.race_records.select_related("rival__user"), "decided_at")
        return {
            "beaten_bots": sorted(player.beaten_bots.values_list("bot", flat=True)),
            "races": (
                {
                    "rival": record.rival.name if record.rival else FORMER_PLAYER,
                    "outcome": record.outcome,
                    "decided_at": record.decided_at,
                }
                for record in records
            ),
        }


class SharedBoards(PlayerData):
    on_erasure = {"social.Sitting.player": Fate.ANONYMISED}

    def merge(self, guest: Player, member: Player) -> None:
        guest.sittings.filter(board__sittings__player=member).delete()
        guest.sittings.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        boards = in_batches(Board.objects.filter(sittings__player=player.pk), "created_at")
        return {
            "finished_together": (
                {"round": board.pk, "status": board.status, "finished_at": board.finished_at}
                for board in boards
            )
        }
