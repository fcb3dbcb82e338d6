"""The notices that tell a member of a moderator's act."""

from django.utils.translation import gettext_lazy as _

from accounts.models.notices import NoticeKind
from accounts.notices import undo_each_other

NAME_RESET = NoticeKind(
    "name_reset", _("A moderator changed your name to %(name)s. Reason: %(reason)s")
)
NAME_RESTORED = NoticeKind("name_restored", _("Your name is %(name)s again. Reason: %(reason)s"))
WARNED = NoticeKind("warned", _("A moderator has warned you. Reason: %(reason)s"))
WARNING_WITHDRAWN = NoticeKind(
    "warning_withdrawn", _("A moderator took back your warning. Reason: %(reason)s")
)
PASSWORD_LINK_MADE = NoticeKind(
    "password_link_made",
    _("Whoever runs this site made a link that sets your password. Reason: %(reason)s"),
)
CLUB_RENAMED = NoticeKind(
    "club_renamed", _("A moderator changed your club’s name to %(name)s. Reason: %(reason)s")
)
CLUB_CLOSED = NoticeKind("club_closed", _("A moderator closed %(name)s. Reason: %(reason)s"))
CLUB_REOPENED = NoticeKind("club_reopened", _("%(name)s is open again. Reason: %(reason)s"))
SUSPENDED = NoticeKind("suspended", _("A moderator suspended your account. Reason: %(reason)s"))
SUSPENSION_LIFTED = NoticeKind(
    "suspension_lifted", _("Your suspension has been lifted. Reason: %(reason)s")
)
APPOINTED = NoticeKind("appointed", _("You are now a moderator. Reason: %(reason)s"))
DISMISSED = NoticeKind("dismissed", _("You are no longer a moderator. Reason: %(reason)s"))
BARRED = {
    "leaderboards": NoticeKind(
        "leaderboards_barred", _("A moderator barred you from leaderboards. Reason: %(reason)s")
    ),
    "social features": NoticeKind(
        "social_barred", _("A moderator barred you from social features. Reason: %(reason)s")
    ),
}
LET_BACK = {
    "leaderboards": NoticeKind(
        "leaderboards_allowed", _("A moderator let you back into leaderboards. Reason: %(reason)s")
    ),
    "social features": NoticeKind(
        "social_allowed", _("A moderator let you back into social features. Reason: %(reason)s")
    ),
}
RESULTS_VOIDED = NoticeKind(
    "results_voided", _("A moderator voided %(count)s of your results. Reason: %(reason)s")
)
RESULTS_RESTORED = NoticeKind(
    "results_restored", _("A moderator restored %(count)s of your results. Reason: %(reason)s")
)
REPORT_HANDLED = NoticeKind(
    "report_handled", _("A moderator read your report and took action. Thank you.")
)
REPORT_DISMISSED = NoticeKind(
    "report_dismissed", _("A moderator read your report and found nothing to act on. Thank you.")
)
REPORT_REOPENED = NoticeKind("report_reopened", _("A moderator is looking at your report again."))
ROOM_CLOSED = NoticeKind("room_closed", _("A moderator closed your room. Reason: %(reason)s"))
RACES_VOIDED = NoticeKind(
    "races_voided", _("A moderator voided %(count)s of your races. Reason: %(reason)s")
)
RACES_RESTORED = NoticeKind(
    "races_restored", _("A moderator restored %(count)s of your races. Reason: %(reason)s")
)
RATING_REFUNDED = NoticeKind(
    "rating_refunded",
    _(
        "A moderator voided a rival’s play, so your rating no longer counts %(count)s of your"
        " races."
    ),
)
REFUND_UNDONE = NoticeKind(
    "refund_undone", _("Your rating counts %(count)s of your voided races again.")
)

undo_each_other(RESULTS_VOIDED, RESULTS_RESTORED)
undo_each_other(RACES_VOIDED, RACES_RESTORED)
undo_each_other(RATING_REFUNDED, REFUND_UNDONE)
