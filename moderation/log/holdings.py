from typing import Any

from accounts import holdings
from accounts.models import Player
from moderation.log.models import ABOUT_A_REPORT, ModerationEntry


@holdings.register
class Log(holdings.Holding):
    """It points at nobody, and is never erased."""

    stage = holdings.Stage.ACCOUNT

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        acts = ModerationEntry.objects.filter(target_id=player.user.pk).exclude(ABOUT_A_REPORT)
        return {"account": {"moderation": list(acts.values("action", "reason", "created_at"))}}
