"""Moderators' acts on rated races."""

from collections import Counter

from django.db.models import QuerySet

from accounts import notices
from accounts.models import User
from common.refusals import Conflict
from leaderboards.ratings import service as ratings
from leaderboards.ratings.models import RatedRace
from moderation.log import news, wording
from moderation.log.service import log
from moderation.members import service as moderation

VOID = "Both sides' ratings lose what it gave and get back what it took."


def set_voided(moderator: User, side: RatedRace, reason: str, *, voided: bool) -> None:
    mark(moderator, side.user, RatedRace.objects.filter(pk=side.pk), reason, voided)


def set_all_voided(moderator: User, target: User, reason: str, *, voided: bool) -> None:
    mark(moderator, target, target.rated_races.all(), reason, voided)


def mark(
    moderator: User, target: User, sides: QuerySet[RatedRace], reason: str, voided: bool
) -> None:
    verb = "voided" if voided else "restored"
    with moderation.acting_on(target) as user:
        if not (changed := ratings.set_voided(sides, voided=voided)):
            raise Conflict(f"{user} has no such race left to be {verb}.")
        own = sorted((side for side in changed if side.user == user), key=lambda side: -side.pk)
        latest = [wording.race_in_words(side) for side in own[: wording.NAMED]]
        log(moderator, user, f"{verb} races", reason, wording.some_of(latest, len(own)))
        told = news.RACES_VOIDED if voided else news.RACES_RESTORED
        notices.notify(user, told, count=len(own), reason=reason)
        # Not the reason, which is about somebody else.
        for rival, count in Counter(side.user for side in changed if side.user != user).items():
            notices.notify(
                rival, news.RATING_REFUNDED if voided else news.REFUND_UNDONE, count=count
            )
