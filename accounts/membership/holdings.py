from typing import Any

from allauth.account.models import EmailAddress

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player


@holdings.register
class Account(holdings.Holding):
    stage = holdings.Stage.ACCOUNT
    on_erasure = dict.fromkeys(
        [
            "account.EmailAddress.user",
            "accounts.Notice.guest",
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

    def export(self, player: Player) -> dict[str, Any]:
        if (user := player.user) is None:
            return {"notices": [notice.text for notice in player.notices.all()]}
        account = {
            "username": user.username,
            "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
            "joined_at": user.date_joined,
            "last_signed_in_at": user.last_login,
            "on_leaderboards": user.on_leaderboards,
            "notices": [notice.text for notice in user.notices.all()],
        }
        return {"account": account}
