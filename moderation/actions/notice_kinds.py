"""The notices that tell a member of a moderator's act."""

from django.utils.translation import gettext_lazy as _

from accounts.notices import Kind, undo_each_other

NAME_RESET = Kind("name_reset", _("A moderator changed your name to %(name)s. Reason: %(reason)s"))
NAME_RESTORED = Kind("name_restored", _("Your name is %(name)s again. Reason: %(reason)s"))
SUSPENDED = Kind("suspended", _("A moderator suspended your account. Reason: %(reason)s"))
SUSPENSION_LIFTED = Kind(
    "suspension_lifted", _("Your suspension has been lifted. Reason: %(reason)s")
)
APPOINTED = Kind("appointed", _("You are now a moderator. Reason: %(reason)s"))
DISMISSED = Kind("dismissed", _("You are no longer a moderator. Reason: %(reason)s"))
BARRED = {
    "leaderboards": Kind(
        "leaderboards_barred", _("A moderator barred you from leaderboards. Reason: %(reason)s")
    ),
    "social features": Kind(
        "social_barred", _("A moderator barred you from social features. Reason: %(reason)s")
    ),
}
LET_BACK = {
    "leaderboards": Kind(
        "leaderboards_allowed", _("A moderator let you back into leaderboards. Reason: %(reason)s")
    ),
    "social features": Kind(
        "social_allowed", _("A moderator let you back into social features. Reason: %(reason)s")
    ),
}
RESULTS_VOIDED = Kind(
    "results_voided", _("A moderator voided %(count)s of your results. Reason: %(reason)s")
)
RESULTS_RESTORED = Kind(
    "results_restored", _("A moderator restored %(count)s of your results. Reason: %(reason)s")
)
REPORT_HANDLED = Kind(
    "report_handled", _("A moderator read your report and took action. Thank you.")
)
REPORT_DISMISSED = Kind(
    "report_dismissed", _("A moderator read your report and found nothing to act on. Thank you.")
)
REPORT_REOPENED = Kind("report_reopened", _("A moderator is looking at your report again."))
ROOM_CLOSED = Kind("room_closed", _("A moderator closed your room. Reason: %(reason)s"))
RACES_VOIDED = Kind(
    "races_voided", _("A moderator voided %(count)s of your races. Reason: %(reason)s")
)
RACES_RESTORED = Kind(
    "races_restored", _("A moderator restored %(count)s of your races. Reason: %(reason)s")
)
RATING_REFUNDED = Kind(
    "rating_refunded",
    _(
        "A moderator voided a rival’s play, so your rating no longer counts %(count)s of your"
        " races."
    ),
)
REFUND_UNDONE = Kind("refund_undone", _("Your rating counts %(count)s of your voided races again."))

undo_each_other(RESULTS_VOIDED, RESULTS_RESTORED)
undo_each_other(RACES_VOIDED, RACES_RESTORED)
undo_each_other(RATING_REFUNDED, REFUND_UNDONE)
