"""A suspended member's one appeal, which joins the queue of reports."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common.errors import Conflict, Malformed
from moderation.actions.members import latest_suspension
from moderation.models import Report


def appeal_of(user: User) -> Report | None:
    """Returns their appeal against their latest suspension, if they made one."""
    return Report.objects.filter(target=user, suspension=latest_suspension(user)).first()


def is_in_time(appeal: Report) -> bool:
    """Whether the suspension that it is against still runs."""
    user = appeal.target
    return bool(user and user.is_suspended and appeal.suspension == latest_suspension(user))


def close_lapsed(user: User) -> None:
    waiting = Report.objects.filter(
        target=user, reason=Report.Reason.APPEAL, status=Report.Status.OPEN
    )
    if user.is_suspended:
        waiting = waiting.exclude(suspension=latest_suspension(user))
    waiting.update(status=Report.Status.HANDLED, closed_at=timezone.now())


@transaction.atomic
def appeal(member: User, plea: str) -> None:
    """A repeat changes nothing."""
    user = User.objects.locked().get(pk=member.pk)
    if not user.is_suspended:
        raise Conflict(_("You are not suspended, so there is nothing to appeal against."))
    if plea not in Report.Plea.values:
        raise Malformed(_("Choose one of the reasons."))
    Report.objects.get_or_create(
        target=user,
        suspension=latest_suspension(user),
        defaults={"reason": Report.Reason.APPEAL, "plea": plea},
    )
