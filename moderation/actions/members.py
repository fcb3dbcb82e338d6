"""What moderators do to a member. Each act is checked, logged and told in one transaction."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.contrib.auth.models import Group
from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from accounts import usernames
from accounts.models import FOR_GOOD, Player, User
from accounts.notices import notify, take_back
from accounts.signals import member_renamed, social_access_ended, standing_changed
from common.errors import Conflict, NotAllowed
from moderation.actions import notice_kinds
from moderation.actions.log import log
from moderation.models import ModerationEntry

MODERATORS = "Moderators"
SAME_TERM = timedelta(hours=1)


@contextmanager
def acting_on(target: User) -> Iterator[User]:
    """Locks the member. Afterwards, saves them and updates their rooms and leaderboards."""
    with transaction.atomic():
        user = User.objects.locked().get(pk=target.pk)
        if user.is_staff or user.is_superuser:
            raise NotAllowed(f"{user} is staff, and cannot be moderated.")
        player = Player.objects.locked().filter(user=user).first()
        name = user.username
        yield user
        user.save()
        if user.username != name:
            # Saving a new name takes a stronger lock, so rooms are told after the commit.
            transaction.on_commit(lambda: member_renamed.send(User, user=user), robust=True)
            return
        if player and not user.may_socialise:
            social_access_ended.send(Player, player=player)
        standing_changed.send(User, user=user, at_once=True)


def reset_name(moderator: User, target: User, reason: str) -> None:
    with acting_on(target) as user:
        if user.former_name:
            raise Conflict(f"{user} already has a neutral name.")
        while not usernames.is_free_for(user, name := f"player_{secrets.randbelow(10**7)}"):
            continue
        log(moderator, user, "reset name", reason, f"Now {name}")
        usernames.remember(user, was_reset=True)
        user.former_name, user.username = user.username, name
        notify(user, notice_kinds.NAME_RESET, name=name, reason=reason)


def restore_name(moderator: User, target: User, reason: str) -> None:
    with acting_on(target) as user:
        if not (user.former_name and usernames.is_free_for(user, user.former_name)):
            raise Conflict(f"{user} has no earlier name that is still free.")
        log(moderator, user, "restored name", reason, f"Now {user.former_name}")
        user.earlier_names.filter(name=user.former_name, was_reset=True).delete()
        user.username, user.former_name = user.former_name, ""
        notify(user, notice_kinds.NAME_RESTORED, name=user.username, reason=reason)


def warn(moderator: User, target: User, reason: str) -> None:
    with acting_on(target) as user:
        if user.warning:
            raise Conflict(f"{user} has not yet read their last warning.")
        log(moderator, user, "warned", reason)
        user.warning = reason
        notify(user, notice_kinds.WARNED, reason=reason)


def withdraw_warning(moderator: User, target: User, reason: str) -> None:
    """A member who has not yet acknowledged the warning hears no more of it."""
    with acting_on(target) as user:
        log(moderator, user, "withdrew warning", reason)
        if user.warning:
            user.warning = ""
            take_back(user, notice_kinds.WARNED)
        else:
            notify(user, notice_kinds.WARNING_WITHDRAWN, reason=reason)


def latest_warning(user: User) -> int:
    return latest_entry(user, "warned")


@transaction.atomic
def acknowledge_warning(member: User, shown: str) -> None:
    """`shown` is the warning that their page showed, so an old tab cannot answer a newer one."""
    user = User.objects.locked().get(pk=member.pk)
    if user.warning and shown == str(latest_warning(user)):
        User.objects.filter(pk=user.pk).update(warning="")


def set_leaderboard_bar(moderator: User, target: User, reason: str, *, barred: bool) -> None:
    with acting_on(target) as user:
        _record_bar(moderator, user, "leaderboards", reason, user.barred_from_leaderboards, barred)
        user.barred_from_leaderboards = barred


def set_social_bar(moderator: User, target: User, reason: str, *, barred: bool) -> None:
    with acting_on(target) as user:
        _record_bar(moderator, user, "social features", reason, user.barred_from_social, barred)
        user.barred_from_social = barred


def suspend(moderator: User, target: User, reason: str, days: int | None) -> None:
    with acting_on(target) as user:
        until = timezone.now() + timedelta(days=days) if days else FOR_GOOD
        is_same_term = user.suspended_until and abs(until - user.suspended_until) < SAME_TERM
        if is_same_term and user.suspension_reason == reason:
            raise Conflict(f"{user} is already suspended {user.suspension_term}, for that reason.")
        user.suspended_until, user.suspension_reason = until, reason
        log(
            moderator,
            user,
            "suspended",
            reason,
            f"For {days} day{pluralize(days)}" if days else "For good",
        )
        notify(user, notice_kinds.SUSPENDED, reason=reason)


def lift_suspension(moderator: User, target: User, reason: str) -> None:
    with acting_on(target) as user:
        if not user.is_suspended:
            raise Conflict(f"{user} is not suspended.")
        user.suspended_until, user.suspension_reason = None, ""
        log(moderator, user, "lifted suspension", reason)
        notify(user, notice_kinds.SUSPENSION_LIFTED, reason=reason)


def resume_suspension(
    moderator: User, target: User, reason: str, until: datetime, first_reason: str
) -> None:
    """Undoes a lifting. It is the same suspension, so it allows no second appeal."""
    with acting_on(target) as user:
        if user.is_suspended or until <= timezone.now():
            raise Conflict(f"{user} has no suspension to resume.")
        user.suspended_until, user.suspension_reason = until, first_reason
        log(moderator, user, "resumed suspension", reason, user.suspension_term)
        notify(user, notice_kinds.SUSPENDED, reason=first_reason)


def latest_suspension(user: User) -> int:
    return latest_entry(user, "suspended")


def latest_entry(user: User, action: str) -> int:
    """Returns its id in the log, which tells one suspension, say, from the next."""
    entries = ModerationEntry.objects.filter(target_id=user.pk, action=action)
    return entries.values_list("pk", flat=True).first() or 0


def standing_of(user: User) -> str:
    marks = {
        "staff": user.is_staff,
        "demo": user.is_demo,
        f"suspended {user.suspension_term}": user.is_suspended,
        "has a warning to read": bool(user.warning),
        "barred from leaderboards": user.barred_from_leaderboards,
        "barred from social features": user.barred_from_social,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies) or "good"


@transaction.atomic
def end_expired_suspensions() -> None:
    """Clears suspensions that have run out, which puts their members back on past leaderboards."""
    for user in User.objects.locked().filter(suspended_until__lte=timezone.now()):
        user.suspended_until, user.suspension_reason = None, ""
        user.save()
        standing_changed.send(User, user=user, at_once=False)


@transaction.atomic
def set_moderator(host: User, target: User, reason: str, *, appointed: bool) -> None:
    if not host.is_superuser or target.is_superuser:
        raise NotAllowed("Only a superuser can appoint or dismiss moderators, and not superusers.")
    if appointed and not target.may_socialise:
        raise Conflict(f"{target} is suspended or barred. Lift that first.")
    changed = User.objects.filter(pk=target.pk, is_staff=not appointed).update(is_staff=appointed)
    if not changed:
        raise Conflict(f"{target} is {'already' if appointed else 'not'} a moderator.")
    group = Group.objects.get(name=MODERATORS)
    (target.groups.add if appointed else target.groups.remove)(group)
    log(host, target, "appointed moderator" if appointed else "dismissed moderator", reason)
    notify(target, notice_kinds.APPOINTED if appointed else notice_kinds.DISMISSED, reason=reason)


def _record_bar(moderator: User, user: User, what: str, reason: str, was: bool, now: bool) -> None:
    if was == now:
        raise Conflict(f"{user} is {'already' if now else 'not'} barred from {what}.")
    log(moderator, user, f"barred from {what}" if now else f"allowed back to {what}", reason)
    notify(user, (notice_kinds.BARRED if now else notice_kinds.LET_BACK)[what], reason=reason)
