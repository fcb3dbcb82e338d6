"""What a moderator is asked before an act."""

from collections.abc import Sequence
from typing import Any

from django import forms

from moderation.actions.verdicts import Verdict
from moderation.models import Report


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300, widget=forms.Textarea({"rows": 3, "autofocus": True}))

    def __init__(self, *args: Any, usual: Sequence[str] = (), **kwargs: Any) -> None:
        """One of the `usual` reasons can be chosen in place of typing."""
        super().__init__(*args, **kwargs)
        if usual:
            self.fields["usual"] = forms.ChoiceField(
                label="Why",
                choices=[(text, text) for text in usual],
                initial=usual[0] if len(usual) == 1 else None,
                required=False,
                widget=forms.RadioSelect,
            )
            own = self.fields["reason"]
            own.label, own.required = "Or give your own reason", False
            own.widget.attrs["autofocus"] = False  # A phone's keyboard would hide the choices.
            self.order_fields(["usual", "reason"])

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        usual = answers.pop("usual", "")
        if answers.get("reason") == "":
            answers["reason"] = usual
            if not usual:
                raise forms.ValidationError("Choose a reason, or give your own.")
        return answers


class SuspensionForm(ReasonForm):
    days = forms.TypedChoiceField(
        label="For how long",
        choices=[(1, "1 day"), (7, "7 days"), (30, "30 days"), (0, "For good")],
        coerce=int,
        initial=7,
    )


Reason = Report.Reason
FOR_ACTING = {
    Reason.NAME.value: ["The name is rude or hurtful.", "The name gives away who somebody is."],
    Reason.CLUB.value: ["The name is rude or hurtful."],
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
    if verdict.subject_of(report):
        return FOR_ACTING[report.reason]
    if verdict.status == Report.Status.HANDLED:
        return FOR_HANDLING
    return FOR_REFUSING if report.reason == Reason.APPEAL else FOR_DISMISSING
