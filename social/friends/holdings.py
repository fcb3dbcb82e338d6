from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from social.friends.lists import lists_of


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
