"""Every act is written down."""

from accounts.models import User
from common.refusals import Malformed, NotAllowed
from moderation.log.models import ModerationEntry


def log(moderator: User, target: User | None, action: str, reason: str, detail: str = "") -> None:
    if not moderator.has_perm("accounts.moderate"):
        raise NotAllowed("Only moderators can do that.")
    if not reason.strip():
        raise Malformed("Give a reason.")
    ModerationEntry.objects.create(
        moderator=moderator.username,
        target_id=target.pk if target else None,
        target_name=target.username if target else "",
        action=action,
        reason=reason,
        detail=detail,
    )
