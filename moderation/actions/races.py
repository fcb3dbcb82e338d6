"""Moderators' acts on rated races."""

from collections import Counter

from django.db.models import QuerySet

from accounts import notices
from accounts.models import User
from common.errors import Conflict
from leaderboards import ratings
from leaderboards.models import RatedRace
from moderation.actions import members, notice_kinds
from moderation.actions.log import NAMED, log, race_in_words, some_of

VOID = "Both sides' ratings lose what it gave and get back what it took."


def set_voided(moderator: User, side: RatedRace, reason: str, *, voided: bool) -> None:
    mark(moderator, side.user, RatedRace.objects.filter(pk=side.pk), reason, voided)


def set_all_voided(moderator: User, target: User, reason: str, *, voided: bool) -> None:
    mark(moderator, target, target.rated_races.all(), reason, voided)


def mark(
    moderator: User, target: User, sides: QuerySet[RatedRace], reason: str, voided: bool
) -> None:
    verb = "voided" if voided else "restored"
    with members.acting_on(target) as user:
        if not (changed := ratings.set_voided(sides, voided=voided)):
            raise Conflict(f"{user} has no such race left to be {verb}.")
        own = sorted((side for side in changed if side.user == user), key=lambda side: -side.pk)
        latest = [race_in_words(side) for side in own[:NAMED]]
        log(moderator, user, f"{verb} races", reason, some_of(latest, len(own)))
        told = notice_kinds.RACES_VOIDED if voided else notice_kinds.RACES_RESTORED
        notices.notify(user, told, count=len(own), reason=reason)
        # Rivals are not told the reason, which is about somebody else.
        for rival, count in Counter(side.user for side in changed if side.user != user).items():
            notices.notify(
                rival,
                notice_kinds.RATING_REFUNDED if voided else notice_kinds.REFUND_UNDONE,
                count=count,
            )
