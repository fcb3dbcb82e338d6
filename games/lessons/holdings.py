from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player


@holdings.register
class Lessons(holdings.Holding):
    stage = holdings.Stage.BOARDS_OF_FEATURES
    on_erasure = {"games.FinishedLesson.player": Fate.DELETED}

    def has_any(self, guest: Player) -> bool:
        return guest.lessons.exists()

    def merge(self, guest: Player, member: Player) -> None:
        guest.lessons.filter(slug__in=member.lessons.values("slug")).delete()
        guest.lessons.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        return {"lessons": list(player.lessons.order_by("pk").values("slug", "finished_at"))}
