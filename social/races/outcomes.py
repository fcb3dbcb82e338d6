"""Recording a race's result, with its ratings and notices. The room must be locked."""

from functools import partial
from itertools import permutations
from uuid import UUID

from django.db.models import Count, Exists, OuterRef
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from accounts import notices
from accounts.models import Player
from accounts.models.notices import NoticeKind
from games.bots import BOTS
from leaderboards import ratings
from leaderboards.models import RatedRace
from social.races.lineup import Lineup
from social.races.models import BeatenBot, Matchup, Outcome, RaceRecord
from social.races.winner import Decision
from social.rooms import presence
from social.rooms.models import Phase, Seat

Pair = tuple[UUID, UUID]  # A player and their rival.
SCORES: dict[str, float] = {Outcome.WON: 1, Outcome.DRAW: 0.5, Outcome.LOST: 0}
_Notice = partial(NoticeKind, can_wait=True)
RESULTS = {
    Outcome.WON: _Notice("race_won", _("You won your last quick race.")),
    Outcome.LOST: _Notice("race_lost", _("You lost your last quick race.")),
    Outcome.DRAW: _Notice("race_drawn", _("Your last quick race was a draw.")),
    "": _Notice("race_void", _("Your last quick race does not count.")),
}
NEW_RATING = _Notice("race_rating", _("Rating %(rating)s (%(change)s)"))
PROVISIONAL_RATING = _Notice("race_rating_provisional", _("Provisional rating %(rating)s"))


class RatingChange(BaseModel):
    before: int
    after: int
    provisional: bool


def declare(race: Lineup, decision: Decision) -> None:
    """Ends the race and records it. If the winner's index is past the seats, the bot has won."""
    matchup, seats = race.matchup, race.seats
    race.room.status, matchup.reason = Phase.FINISHED, decision.reason
    for index, seat in enumerate(seats):
        decided = Outcome.WON if index == decision.winner else Outcome.LOST
        matchup.outcomes[str(seat.pk)] = Outcome.DRAW if decision.winner is None else decided
    matchup.save(update_fields=["reason", "outcomes"])
    RaceRecord.objects.bulk_create(
        RaceRecord(
            player_id=seat.player_id,
            rival_id=rival.player_id,
            race=matchup.race if matchup.is_rated else None,
            outcome=matchup.outcome_of(seat),
        )
        for seat, rival in permutations(seats, 2)
    )
    if seats and matchup.bot and matchup.outcome_of(seats[0]) == Outcome.WON:
        BeatenBot.objects.get_or_create(player_id=seats[0].player_id, bot=matchup.bot)
    if seats and matchup.is_rated:
        _rate(matchup, seats)
    tell_the_absent(race)


def tell_the_absent(race: Lineup) -> None:
    """Whoever is not looking at a quick race as it ends finds its result on their next page."""
    if not race.matchup.is_paired:
        return
    for seat in race.seats:
        if not (seat.awaited or presence.is_here(seat.seen_at)):
            forget_last_result(seat.player)
            notices.notify(seat.player, RESULTS[race.matchup.outcome_of(seat)])
            change = rating_change(race.matchup, seat)
            if change and change.provisional:
                notices.notify(seat.player, PROVISIONAL_RATING, rating=str(change.after))
            elif change:
                by = f"{change.after - change.before:+}"
                notices.notify(seat.player, NEW_RATING, rating=str(change.after), change=by)


def forget_last_result(player: Player) -> None:
    kinds = [kind.name for kind in [*RESULTS.values(), NEW_RATING, PROVISIONAL_RATING]]
    notices.notices_of(player.user or player).filter(kind__in=kinds).delete()


def rating_change(matchup: Matchup, seat: Seat) -> RatingChange | None:
    if not (matchup.is_rated and matchup.outcome_of(seat)):
        return None
    sides = RatedRace.objects.filter(race=matchup.race, user__player=seat.player_id, voided=False)
    if not (side := sides.select_related("user__rating").first()):
        return None
    return RatingChange(
        before=round(side.before),
        after=round(side.before + side.change),
        provisional=side.user.rating.provisional,
    )


def _rate(matchup: Matchup, seats: list[Seat]) -> None:
    members = [seat.player.user_id for seat in seats if seat.player.user_id]
    score = SCORES[matchup.outcome_of(seats[0])]
    if matchup.bot:
        ratings.rate_against_bot(matchup.race, members[0], BOTS[matchup.bot], score)
    elif len(members) == 2:
        ratings.rate_pair(matchup.race, members[0], members[1], score)


class HeadToHead(BaseModel):
    won: int = 0
    lost: int = 0
    draw: int = 0


def head_to_head(player: Player, rival: Player) -> HeadToHead:
    return head_to_heads([(player.pk, rival.pk)])[player.pk, rival.pk]


def head_to_heads(pairs: list[Pair]) -> dict[Pair, HeadToHead]:
    found = {pair: HeadToHead() for pair in pairs}
    voided = RatedRace.objects.filter(race=OuterRef("race"), voided=True)
    records = RaceRecord.objects.filter(
        ~Exists(voided),
        player__in={pair[0] for pair in pairs},
        rival__in={pair[1] for pair in pairs},
    )
    for player, rival, outcome, count in records.values_list("player", "rival", "outcome").annotate(
        Count("pk")
    ):
        if (player, rival) in found:
            setattr(found[player, rival], outcome, count)
    return found
