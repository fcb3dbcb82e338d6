"""Keeps statistics quick for a long history: older results are added up once, and stored."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import Player, User
from games.boards.models import Result
from games.boards.modes import COUNTED_MODES
from games.engine import rules
from games.stats import records
from games.stats.models import Subtotal

# The latest results are left out, so none that is still being committed can be skipped.
LEFT_OUT = 50
MOST_UNCOVERED = 200


class ResultGroup(NamedTuple):
    mode: str
    difficulty: str
    won: bool
    score: int
    rounds: int
    points: int


def counted(results: QuerySet[Result]) -> QuerySet[Result]:
    """A custom board has records, and is in no other statistic."""
    standing = results.filter(voided=False, set_aside=False)
    return standing.filter(mode__in=COUNTED_MODES, difficulty__in=rules.DIFFICULTIES)


def groups_of(player: Player) -> list[ResultGroup]:
    """All their counted results. Several groups may be alike."""
    subtotal = _stored(player.pk)
    uncovered = player.results.filter(pk__gt=subtotal.up_to)
    if uncovered[MOST_UNCOVERED:].exists():
        subtotal = _extend(player) or subtotal
    later = _grouped(player.results.filter(pk__gt=subtotal.up_to))
    return [*map(ResultGroup._make, subtotal.groups), *later]


def possible_records(player: Player | UUID | None) -> QuerySet[Result]:
    """Their wins, without the older ones that never held a record."""
    if player is None:
        return Result.objects.none()
    subtotal = _stored(player)
    wanted = Q(pk__gt=subtotal.up_to) | Q(pk__in=subtotal.record_holders)
    return records.wins_of(player).filter(wanted)


def forget(player: Player) -> None:
    """Call this after changing or moving any result, with the player locked."""
    Subtotal.objects.filter(player=player).delete()


def forget_voided(user: User, **kwargs: object) -> None:
    for player in Player.objects.locked().filter(user=user):
        forget(player)


def _stored(player: Player | UUID) -> Subtotal:
    return Subtotal.objects.filter(player=player).first() or Subtotal()


def _grouped(results: QuerySet[Result]) -> list[ResultGroup]:
    alike = counted(results).values_list("mode", "difficulty", "won", "score")
    return [ResultGroup(*row) for row in alike.annotate(Count("pk"), Sum("points"))]


@transaction.atomic
def _extend(player: Player) -> Subtotal | None:
    """Does nothing while the player is locked, since their results may be changing."""
    if not Player.objects.filter(pk=player.pk).select_for_update(no_key=True, skip_locked=True):
        return None
    old = _stored(player)
    uncovered = player.results.filter(pk__gt=old.up_to).order_by("-pk")
    if not (up_to := uncovered.values_list("pk", flat=True)[LEFT_OUT:].first()):
        return old
    totals: dict[tuple[object, ...], ResultGroup] = {}
    newer = _grouped(uncovered.filter(pk__lte=up_to).order_by())
    for group in [*map(ResultGroup._make, old.groups), *newer]:
        if alike := totals.get(group[:4]):
            group = group._replace(
                rounds=group.rounds + alike.rounds, points=group.points + alike.points
            )
        totals[group[:4]] = group
    holders = records.improvements(possible_records(player).filter(pk__lte=up_to))
    fields = {"groups": list(totals.values()), "record_holders": [each.pk for each in holders]}
    return Subtotal.objects.update_or_create(player=player, defaults=fields | {"up_to": up_to})[0]
