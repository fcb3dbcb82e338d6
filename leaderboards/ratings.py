"""Rating races, and voiding them. Ratings are locked after rooms and boards, by user id."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots import Bot
from leaderboards import rating_formula
from leaderboards.models import Change, RatedRace, Rating

RATED_A_WEEK_BETWEEN_TWO = 3


def value_of(user_id: int | None) -> float:
    rating = Rating.objects.filter(user=user_id).first() if user_id else None
    return rating.value if rating else rating_formula.START


def may_be_rated(one: int | None, other: int | None) -> bool:
    """Two members who keep meeting could otherwise pass a rating from one to the other."""
    if not (one and other):
        return False
    lately = RatedRace.objects.filter(
        user=one, rival=other, raced_at__gt=timezone.now() - timedelta(weeks=1)
    )
    return lately.count() < RATED_A_WEEK_BETWEEN_TWO


def rate_against_bot(race: UUID, user_id: int, bot: Bot, score: float) -> None:
    rating = _locked([user_id])[user_id]
    _enter(
        race,
        rating,
        rating_formula.Strength(bot.rating, rating_formula.BOT_DOUBT),
        score,
        bot=bot.level,
    )


def rate_pair(race: UUID, one: int, other: int, score: float) -> None:
    """`score` is that of `one`."""
    ratings = _locked([one, other])
    first, second = ratings[one].strength, ratings[other].strength
    _enter(race, ratings[one], second, score, rival_id=other)
    _enter(race, ratings[other], first, 1 - score, rival_id=one)


def _enter(
    race: UUID, rating: Rating, against: rating_formula.Strength, score: float, **rival: int
) -> None:
    before = rating.value
    rating.value, rating.doubt = rating_formula.after_race(rating.strength, against, score)
    rating.races += 1
    rating.raced_at = timezone.now()
    rating.save()
    change = rating.value - before
    RatedRace.objects.create(
        race=race, user_id=rating.user_id, score=score, before=before, change=change, **rival
    )
    Change.objects.create(cause=Change.Cause.RATING, user_id=rating.user_id)


@transaction.atomic
def set_voided(sides: QuerySet[RatedRace], *, voided: bool) -> list[RatedRace]:
    """Takes races out of both sides' ratings, or puts them back. Returns the rows changed."""
    both = RatedRace.objects.filter(race__in=list(sides.values_list("race", flat=True)))
    ratings = _locked(set(both.values_list("user", flat=True)))
    changing = list(both.exclude(voided=voided).select_related("user"))
    sign = -1 if voided else 1
    for side in changing:
        ratings[side.user_id].value += sign * side.change
        ratings[side.user_id].races += sign
    both.update(voided=voided)
    Rating.objects.bulk_update(ratings.values(), ["value", "races"])
    Change.objects.bulk_create(Change(cause=Change.Cause.RATING, user_id=pk) for pk in ratings)
    return changing


def history_of(user: User, most: int) -> list[float]:
    """Returns the rating before the latest races that are not void, and after each of them."""
    values = [value_of(user.pk)]
    for side in user.rated_races.filter(voided=False).order_by("-pk")[:most]:
        values.append(values[-1] - side.change)
    return values[::-1]


def _locked(user_ids: Collection[int]) -> dict[int, Rating]:
    Rating.objects.bulk_create(
        [Rating(user_id=pk) for pk in sorted(user_ids)], ignore_conflicts=True
    )
    ratings = Rating.objects.filter(user__in=user_ids).select_for_update(no_key=True)
    return {rating.user_id: rating for rating in ratings.order_by("user")}
