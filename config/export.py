"""Everything the site holds about a player, as one document."""

from typing import Any

from allauth.account.models import EmailAddress
from django.http import HttpRequest
from django.utils import timezone

from accounts import players, preferences
from accounts.models import ModerationEntry, Player, User
from games.history import boards_of
from games.schemas import BoardOut
from games.stats import stats_of
from social import challenges
from social.friend_lists import lists_of
from social.models import Report


def export(request: HttpRequest) -> dict[str, Any]:
    user, player = players.member(request), players.current_player(request)
    return {
        "exported_at": timezone.now(),
        "account": _account(user) if user else None,
        "settings": preferences.current(request).model_dump(),
        "statistics": stats_of(player).model_dump(),
        "rounds": _rounds(player) if player else [],
        "races": _races(player) if player else [],
        "challenges": _challenges(player) if player else [],
    }


def _account(user: User) -> dict[str, Any]:
    lists = lists_of(user)
    return {
        "username": user.username,
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
        "on_leaderboards": user.on_leaderboards,
        "reports_sent": list(
            Report.objects.filter(reporter=user).values("target__username", "reason", "created_at")
        ),
        "moderation": list(
            ModerationEntry.objects.filter(target_id=user.pk)
            .exclude(action__startswith="marked report")
            .values("action", "reason", "created_at")
        ),
        "friends": [friend.name for friend in lists.friends],
        **lists.model_dump(exclude={"friends"}),
    }


def _rounds(player: Player) -> list[dict[str, Any]]:
    return [
        BoardOut.of(board).model_dump()
        | {"started_at": board.started_at, "finished_at": board.finished_at}
        for board in boards_of(player).order_by("created_at").prefetch_related("guesses")
    ]


def _races(player: Player) -> list[dict[str, Any]]:
    return [
        {"rival": record.rival.name, "outcome": record.outcome, "decided_at": record.decided_at}
        for record in player.race_records.select_related("rival__user").order_by("decided_at")
    ]


def _challenges(player: Player) -> list[dict[str, Any]]:
    made = player.challenges.order_by("created_at")
    return [challenges.describe(challenge, player).model_dump() for challenge in made]
