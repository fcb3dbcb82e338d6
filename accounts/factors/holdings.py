from typing import Any

from accounts import holdings
from accounts.factors import rules
from accounts.holdings import Fate
from accounts.models import Player

KINDS = {
    rules.PASSKEY: "passkey",
    rules.APP: "authenticator app",
    rules.RECOVERY_CODES: "recovery codes",
}


@holdings.register
class Factors(holdings.Holding):
    stage = holdings.Stage.ACCOUNT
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
            for factor in rules.factors_of(player.user)
        ]
        return {"sign_in": {"factors": factors}}
