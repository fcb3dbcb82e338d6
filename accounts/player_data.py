"""What signing in, merging, downloading and erasing do with a player's data."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from typing import Any, ClassVar

from allauth.account.models import EmailAddress
from django.conf import settings
from django.utils.module_loading import import_string

from accounts import devices, notices, provider_links
from accounts.mfa.factors import APP, PASSKEY, RECOVERY_CODES, factors_of
from accounts.models import Player, User


class Fate(Enum):
    DELETED = auto()
    ANONYMISED = auto()


class PlayerData:
    """One feature's data about a player. List each subclass in the setting `PLAYER_DATA`."""

    on_erasure: ClassVar[dict[str, Fate]] = {}
    """What erasure does to each foreign key to a player or user, such as "games.Board.player"."""

    def carry_over(self, guest: Player, member: Player) -> None:
        """Moves what cannot wait for a merge, such as a seat.

        It runs at sign-in, with both locked.
        """

    def has_any(self, guest: Player) -> bool:
        """Whether this guest has anything worth adding to an account."""
        return False

    def merge_warnings(self, guest: Player, member: Player) -> Iterable[str]:
        """Sentences that tell the player what a merge would cost them."""
        return []

    def merge(self, guest: Player, member: Player) -> None:
        """Moves every row that points at the guest. Both players are locked."""

    def export(self, player: Player) -> dict[str, Any]:
        """Returns fields for the download. A list that can be long must be an iterator."""
        return {}

    def obstacle_to_erasure(self, user: User) -> str:
        """A sentence that says what the member must do before their account can be deleted."""
        return ""

    def erase(self, player: Player) -> None:
        """Runs just before the locked player is deleted, for what `on_delete` cannot do."""

    def clear_some(self, player: Player) -> bool:
        """Clears one batch of a history that is too long for one request, after a merge or erasure.

        It returns whether any is left. The player is locked.
        """
        return False


@cache
def handlers() -> list[PlayerData]:
    return [import_string(path)() for path in settings.PLAYER_DATA]


class Account(PlayerData):
    on_erasure = dict.fromkeys(
        [
            "account.EmailAddress.user",
            "accounts.EarlierName.user",
            "accounts.Notice.guest",
            "accounts.Notice.sender",
            "accounts.Notice.user",
            "accounts.Player.user",
            "accounts.User_groups.user",
            "accounts.User_user_permissions.user",
            "admin.LogEntry.user",
        ],
        Fate.DELETED,
    )

    def merge(self, guest: Player, member: Player) -> None:
        guest.notices.update(user=member.user, guest=None)
        guest.sent_notices.update(sender=member)
        member.sent_notices.filter(user=member.user).delete()

    def export(self, player: Player) -> dict[str, Any]:
        from_the_site = [notice.text for notice in notices.notices_of(player)]
        inbox = [
            {"text": str(notice), "link": notice.link, "at": notice.created_at}
            for notice in notices.inbox_of(player).select_related("sender__user")
        ]
        if (user := player.user) is None:
            return {"notices": from_the_site, "inbox": inbox}
        account = {
            "username": user.username,
            "earlier_names": list(user.earlier_names.values("name", "ended_at")),
            "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
            "joined_at": user.date_joined,
            "last_signed_in_at": user.last_login,
            "on_leaderboards": user.on_leaderboards,
            "notices": from_the_site,
        }
        return {"account": account, "inbox": inbox}


class Devices(PlayerData):
    on_erasure = {"usersessions.UserSession.user": Fate.DELETED}

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        found = [
            {"browser": device.user_agent, "signed_in_at": device.created_at}
            for device in devices.of(player.user).order_by("created_at")
        ]
        return {"sign_in": {"devices": found}}

    def erase(self, player: Player) -> None:
        if player.user:
            devices.sign_out(devices.of(player.user))


KINDS = {
    PASSKEY: "passkey",
    APP: "authenticator app",
    RECOVERY_CODES: "recovery codes",
}


class Factors(PlayerData):
    on_erasure = {"mfa.Authenticator.user": Fate.DELETED}

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        factors = [
            {
                "kind": KINDS[factor.type],
                "name": factor.data.get("name"),
                "added_at": factor.created_at,
                "last_used_at": factor.last_used_at,
            }
            for factor in factors_of(player.user)
        ]
        return {"sign_in": {"factors": factors}}


class ProviderLinks(PlayerData):
    on_erasure = {"socialaccount.SocialAccount.user": Fate.DELETED}

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        found = [
            {
                "issuer": link.provider,
                "subject": link.uid,
                "linked_at": link.date_joined,
                "last_used_at": link.last_login,
            }
            for link in provider_links.of(player.user)
        ]
        return {"sign_in": {"providers": found}}
