"""What merging, downloading and erasing a player do with this app's data."""

from typing import Any

from accounts.models import Player
from accounts.player_data import Fate, PlayerData
from common.database.batches import in_batches
from moderation import contacts
from moderation.admin.report_details import in_writing
from moderation.models import ABOUT_A_REPORT, Contact, ModerationEntry, Report


class Log(PlayerData):
    """The log has no foreign key to a member, and is never erased."""

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        acts = ModerationEntry.objects.filter(target_id=player.user.pk).exclude(ABOUT_A_REPORT)
        return {"account": {"moderation": list(acts.values("action", "reason", "created_at"))}}


class Reports(PlayerData):
    on_erasure = dict.fromkeys(["social.Report.reporter", "social.Report.target"], Fate.ANONYMISED)

    def export(self, player: Player) -> dict[str, Any]:
        if player.user is None:
            return {}
        sent = Report.objects.filter(reporter=player.user).order_by("pk")
        # A club's report is filed under its owner, whom the reporter may never have seen.
        of_members, of_clubs = sent.filter(club=None), sent.exclude(club=None)
        appeals = Report.objects.filter(target=player.user, reason=Report.Reason.APPEAL)
        return {
            "account": {
                "reports_sent": list(of_members.values("target__username", "reason", "created_at")),
                "clubs_reported": list(of_clubs.values("name", "created_at")),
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


class Contacts(PlayerData):
    on_erasure = dict.fromkeys(
        ["moderation.Contact.sender", "moderation.Contact.receiver"], Fate.DELETED
    )

    def merge(self, guest: Player, member: Player) -> None:
        contacts.hand_over(guest, member)

    def export(self, player: Player) -> dict[str, Any]:
        # A shared room is noted only for a report, which the download must not give away.
        sent = Contact.objects.filter(sender=player.pk).exclude(kind=Contact.Kind.ROOM)
        fields = ["day", "room", "kind", "what", "times"]
        return {
            "sent_to_others": (
                {name: getattr(contact, name) for name in fields}
                for contact in in_batches(sent, "day")
            )
        }
