from typing import Any

from accounts import holdings
from accounts.models import Player
from games.stats.service import stats_of


@holdings.register
class Statistics(holdings.Holding):
    stage = holdings.Stage.BOARDS

    def export(self, player: Player) -> dict[str, Any]:
        return {"statistics": stats_of(player).model_dump(exclude={"rating"})}
