from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from moderation.reports.dossier import in_writing
from moderation.reports.models import Report


@holdings.register
class Reports(holdings.Holding):
    stage = holdings.Stage.ACCOUNT
    on_erasure = dict.fromkeys(["social.Report.reporter", "social.Report.target"], Fate.ANONYMISED)

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        sent = Report.objects.filter(reporter=player.user).order_by("pk")
        appeals = Report.objects.filter(target=player.user, reason=Report.Reason.APPEAL)
        return {
            "account": {
                "reports_sent": list(sent.values("target__username", "reason", "created_at")),
                "appeals": list(appeals.order_by("pk").values("plea", "status", "created_at")),
            }
        }

    def erase(self, player: Player) -> None:
        if player.user:
            for report in Report.objects.open().filter(reporter=player.user):
                if report.target:
                    evidence = in_writing(player.user, report.target)
                    Report.objects.filter(pk=report.pk).update(evidence=evidence)
            about_them = Report.objects.filter(target=player.user)
            about_them.filter(reason=Report.Reason.APPEAL).delete()
            about_them.open().update(former_target=player.user.username)
            about_them.exclude(status=Report.Status.OPEN).delete()
