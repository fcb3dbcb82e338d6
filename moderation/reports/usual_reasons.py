"""The reasons that a moderator can choose with a tap."""

from moderation.reports.models import Report
from moderation.reports.verdicts import Verdict

Reason = Report.Reason
FOR_ACTING = {
    Reason.NAME.value: ["The name is rude or hurtful.", "The name gives away who somebody is."],
    Reason.CHEATING.value: ["The code was known beforehand.", "A program played these rounds."],
    Reason.HARASSMENT.value: [
        "Pestering another player with reactions or phrases.",
        "Pestering another player with requests or invitations.",
    ],
    Reason.APPEAL.value: ["We made a mistake.", "Thank you for your appeal. Please play fairly."],
}
FOR_DISMISSING = ["No rule was broken.", "There is not enough to go on."]
FOR_REFUSING = ["The evidence stands."]
FOR_HANDLING = ["Already dealt with."]
FOR_UNDOING = ["We made a mistake."]


def reasons_for(report: Report, verdict: Verdict) -> list[str]:
    if verdict.acts_on_member:
        return FOR_ACTING[report.reason]
    if verdict.status == Report.Status.HANDLED:
        return FOR_HANDLING
    return FOR_REFUSING if report.reason == Reason.APPEAL else FOR_DISMISSING
