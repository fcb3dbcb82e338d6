from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from accounts.provider import links


@holdings.register
class ProviderLinks(holdings.Holding):
    stage = holdings.Stage.ACCOUNT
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
            for link in links.of(player.user)
        ]
        return {"sign_in": {"providers": found}}
