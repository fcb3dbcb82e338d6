from typing import Any

from accounts import holdings
from accounts.devices import service as devices
from accounts.holdings import Fate
from accounts.models import Player


@holdings.register
class Devices(holdings.Holding):
    stage = holdings.Stage.ACCOUNT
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
