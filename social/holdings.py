from collections.abc import Iterator
from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import FORMER_PLAYER, Player
from common.batches import in_batches
from games import clashes
from games.clashes import Clash
from games.models import Board
from social import challenges, rooms
from social.admission import has_block
from social.friend_lists import lists_of
from social.models import Attempt, Challenge, RaceRecord, Report, Room, Seat
from social.receivers import leave_every_room, part


@holdings.register
class Friends(holdings.Holding):
    stage = holdings.Stage.ACCOUNT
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


@holdings.register
class Reports(holdings.Holding):
    stage = holdings.Stage.ACCOUNT
    on_erasure = dict.fromkeys(["social.Report.reporter", "social.Report.target"], Fate.ANONYMISED)

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        sent = Report.objects.filter(reporter=player.user).order_by("pk")
        return {
            "account": {
                "reports_sent": list(sent.values("target__username", "reason", "created_at"))
            }
        }

    def erase(self, player: Player) -> None:
        if player.user:
            about_them = Report.objects.filter(target=player.user)
            about_them.open().update(former_target=player.user.username)
            about_them.exclude(status=Report.Status.OPEN).delete()


@holdings.register
class Seats(holdings.Holding):
    stage = holdings.Stage.ROOMS
    on_erasure = dict.fromkeys(
        ["social.Seat.player", "social.Invitation.sender", "social.Invitation.receiver"],
        Fate.DELETED,
    )

    def has_any(self, guest: Player) -> bool:
        return guest.seats.exists()

    def foretell_merge(self, guest: Player, member: Player) -> Iterator[str]:
        if not all(_may_stay(room, member) for room in Room.objects.seating(guest)):
            yield "You will leave a race that your account cannot be in."

    def merge(self, guest: Player, member: Player) -> None:
        for room in Room.objects.filter(seats__player=guest).locked():
            seat = room.seats.get(player=guest)
            if seat.state == Seat.State.SEATED and _is_barred(member):
                rooms.leave(room.pk, guest)
            elif seat.state == Seat.State.SEATED and not _may_stay(room, member):
                part(room, seat)
            with rooms.changing(room.pk):
                guests = room.seats.filter(player=guest)
                if room.seats.filter(player=member).exists():
                    guests.delete()
                else:
                    guests.update(player=member)

    def erase(self, player: Player) -> None:
        leave_every_room(player)


def _is_barred(member: Player) -> bool:
    return not (member.user and member.user.may_socialise)


def _may_stay(room: Room, member: Player) -> bool:
    meets_itself = room.seats.filter(player=member).exists()
    return not (meets_itself or _is_barred(member) or has_block(room, member))


@holdings.register
class RaceRecords(holdings.Holding):
    stage = holdings.Stage.BOARDS  # After the rooms, since leaving one can decide its race.
    on_erasure = {
        "social.RaceRecord.player": Fate.DELETED,
        "social.RaceRecord.rival": Fate.ANONYMISED,
    }

    def merge(self, guest: Player, member: Player) -> None:
        RaceRecord.objects.filter(player__in=[guest, member], rival__in=[guest, member]).delete()
        RaceRecord.objects.filter(player=guest).update(player=member)
        RaceRecord.objects.filter(rival=guest).update(rival=member)

    def export(self, player: Player) -> dict[str, Any]:
        records = in_batches(player.race_records.select_related("rival__user"), "decided_at")
        return {
            "races": (
                {
                    "rival": record.rival.name if record.rival else FORMER_PLAYER,
                    "outcome": record.outcome,
                    "decided_at": record.decided_at,
                }
                for record in records
            )
        }


@holdings.register
class Challenges(holdings.Holding):
    stage = holdings.Stage.BOARDS_OF_FEATURES
    on_erasure = {"social.Challenge.maker": Fate.ANONYMISED, "social.Attempt.player": Fate.DELETED}

    def has_any(self, guest: Player) -> bool:
        return guest.challenges.exists()

    def foretell_merge(self, guest: Player, member: Player) -> Iterator[str]:
        if any(clash.loser.rows for clash in _clashes(guest, member)):
            yield "Where you tried one challenge in both, both tries stay and its maker sees one."

    def merge(self, guest: Player, member: Player) -> None:
        """One attempt at each challenge counts, and none at their own code."""
        guest.challenges.update(maker=member)
        both = Attempt.objects.filter(player__in=[guest, member])
        clashes.lock(Board.objects.filter(attempt__in=both))
        losers = {clash.loser for clash in _clashes(guest, member)}
        for board in losers | {
            *Board.objects.filter(attempt__in=both.filter(challenge__maker=member))
        }:
            both.filter(board=board).delete()
            clashes.set_aside(board)
        guest.attempts.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        made = in_batches(player.challenges.all(), "created_at")
        return {"challenges": (challenges.describe(each, player).model_dump() for each in made)}

    def erase(self, player: Player) -> None:
        """A challenge outlives its maker for as long as somebody has an attempt at it."""
        orphans = list(Challenge.objects.filter(maker=None, attempts__player=player))
        player.attempts.all().delete()
        Challenge.objects.filter(pk__in=[each.pk for each in orphans], attempts=None).delete()
        player.challenges.filter(attempts=None).delete()


def _clashes(guest: Player, member: Player) -> list[Clash]:
    twice = guest.attempts.filter(challenge__attempts__player=member).select_related("board")
    return [
        Clash(accounts=member.attempts.get(challenge=each.challenge_id).board, guests=each.board)
        for each in twice
    ]
