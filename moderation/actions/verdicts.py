"""Deciding a report in one step: act on the member, and close every report of the same thing."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Club, User
from common.errors import Conflict
from games.boards.models import Result
from leaderboards.models import RatedRace
from moderation.actions import appeals, clubs, members, races, reports, results
from moderation.models import Report

Reason = Report.Reason
Memo = dict[str, Any]
COMPLAINTS = tuple(Report.COMPLAINTS)


class Verdict:
    slug: str
    """Decided reports store it, so it must never change."""
    label: str
    effect: str
    undoing = ""
    reasons: tuple[str, ...] = tuple(Reason)
    """These are the reasons of the reports that it can decide."""
    status = Report.Status.HANDLED
    acts_on_member = True

    def fits(self, report: Report) -> bool:
        user = report.target
        can_act = not self.acts_on_member or (user and not user.is_staff and self.applies_to(user))
        return report.is_open and report.reason in self.reasons and bool(can_act)

    def applies_to(self, user: User) -> bool:
        return True

    def subject_of(self, report: Report) -> Any:
        """The member or club that it acts on, if any."""
        return report.target if self.acts_on_member else None

    def carry_out(self, moderator: User, subject: Any, reason: str, **answers: Any) -> Memo | None:
        """Acts on the subject, and returns what `undo` needs to take back exactly this act."""
        raise NotImplementedError

    def undo(self, moderator: User, subject: Any, reason: str, memo: Memo) -> None:
        raise NotImplementedError


class ResetName(Verdict):
    slug = "reset-name"
    label, reasons = "Reset name", (Reason.NAME,)
    effect = "They get a neutral name, and can choose a new one. Nobody can take the old one."
    undoing = "They get their name back, unless they have since chosen another."

    def fits(self, report: Report) -> bool:
        return super().fits(report) and _is_still_named_so(report, report.target)

    def applies_to(self, user: User) -> bool:
        return not user.former_name

    def carry_out(self, moderator: User, subject: User, reason: str, **answers: Any) -> None:
        members.reset_name(moderator, subject, reason)

    def undo(self, moderator: User, subject: User, reason: str, memo: Memo) -> None:
        members.restore_name(moderator, subject, reason)


class ResetClubName(Verdict):
    slug = "reset-club-name"
    label, reasons, acts_on_member = "Reset the club’s name", (Reason.CLUB,), False
    effect = "The club gets a neutral name, and its owner is told."
    undoing = "The club gets its name back."

    def fits(self, report: Report) -> bool:
        return super().fits(report) and _is_still_named_so(report, report.club)

    def subject_of(self, report: Report) -> Club | None:
        return report.club

    def carry_out(self, moderator: User, subject: Club, reason: str, **answers: Any) -> None:
        clubs.reset_name(moderator, subject, reason)

    def undo(self, moderator: User, subject: Club, reason: str, memo: Memo) -> None:
        clubs.restore_name(moderator, subject, reason)


def _is_still_named_so(report: Report, named: User | Club | None) -> bool:
    """A name that has since been changed is not reset, since that would ban the new one."""
    return report.alike().open().filter(name__in=[str(named), ""]).exists()


class Warn(Verdict):
    slug = "warn"
    label, reasons = "Warn", (*COMPLAINTS, Reason.CLUB)
    effect = "They must read your reason, and say that they have, before they open another page."
    undoing = "The warning is withdrawn."

    def applies_to(self, user: User) -> bool:
        return not user.warning

    def carry_out(self, moderator: User, subject: User, reason: str, **answers: Any) -> Memo:
        members.warn(moderator, subject, reason)
        return {"warning": members.latest_warning(subject)}

    def undo(self, moderator: User, subject: User, reason: str, memo: Memo) -> None:
        if members.latest_warning(subject) == memo["warning"]:
            members.withdraw_warning(moderator, subject, reason)


class BarFromSocial(Verdict):
    slug = "bar-from-social-features"
    label, reasons = "Bar from social features", (Reason.HARASSMENT,)
    effect = "They leave their rooms, and cannot add friends, invite, host or join."
    undoing = "They can add friends and play in rooms again."

    def applies_to(self, user: User) -> bool:
        return not user.barred_from_social

    def carry_out(self, moderator: User, subject: User, reason: str, **answers: Any) -> None:
        members.set_social_bar(moderator, subject, reason, barred=True)

    def undo(self, moderator: User, subject: User, reason: str, memo: Memo) -> None:
        members.set_social_bar(moderator, subject, reason, barred=False)


class BarFromLeaderboards(Verdict):
    slug = "bar-from-leaderboards"
    label, reasons = "Bar from leaderboards", (Reason.CHEATING,)
    effect = "They leave every leaderboard, and keep their own statistics."
    undoing = "They return to every leaderboard."

    def applies_to(self, user: User) -> bool:
        return not user.barred_from_leaderboards

    def carry_out(self, moderator: User, subject: User, reason: str, **answers: Any) -> None:
        members.set_leaderboard_bar(moderator, subject, reason, barred=True)

    def undo(self, moderator: User, subject: User, reason: str, memo: Memo) -> None:
        members.set_leaderboard_bar(moderator, subject, reason, barred=False)


class VoidPlay(Verdict):
    slug = "void-results-and-races"
    label, reasons = "Void results and races", (Reason.CHEATING,)
    effect = "All their results stop counting, and their rivals get back the rating they lost."
    undoing = "The results and races that this voided count again."

    def carry_out(self, moderator: User, subject: User, reason: str, **answers: Any) -> Memo:
        memo = {
            "results": _ids(Result.objects.filter(player__user=subject, voided=False)),
            "races": _ids(subject.rated_races.filter(voided=False)),
        }
        if not any(memo.values()):
            raise Conflict(f"{subject} has nothing left to void.")
        self._mark(moderator, subject, reason, memo, voided=True)
        return memo

    def undo(self, moderator: User, subject: User, reason: str, memo: Memo) -> None:
        self._mark(moderator, subject, reason, memo, voided=False)

    def _mark(self, moderator: User, user: User, reason: str, memo: Memo, *, voided: bool) -> None:
        # Ratings are locked before leaderboards.
        sides = RatedRace.objects.filter(pk__in=memo["races"]).exclude(voided=voided)
        if sides.exists():
            races.mark(moderator, user, sides, reason, voided)
        rounds = Result.objects.filter(pk__in=memo["results"]).exclude(voided=voided)
        if rounds.exists():
            results.mark(moderator, user, rounds, reason, voided)


class Suspend(Verdict):
    slug = "suspend"
    label, reasons = "Suspend", COMPLAINTS
    effect = "They leave the leaderboards and their rooms, and cannot play."
    undoing = "The suspension is lifted."

    def applies_to(self, user: User) -> bool:
        return not user.is_suspended

    def carry_out(self, moderator: User, subject: User, reason: str, **answers: Any) -> Memo:
        members.suspend(moderator, subject, reason, answers["days"])
        return {"suspension": members.latest_suspension(subject)}

    def undo(self, moderator: User, subject: User, reason: str, memo: Memo) -> None:
        if members.latest_suspension(subject) == memo["suspension"]:
            members.lift_suspension(moderator, subject, reason)


class GrantAppeal(Verdict):
    slug = "lift-suspension"
    label, reasons = "Lift suspension", (Reason.APPEAL,)
    effect = "They can play again, and return to the leaderboards."
    undoing = "They are suspended again, for what is left of the term."

    def applies_to(self, user: User) -> bool:
        return user.is_suspended

    def carry_out(self, moderator: User, subject: User, reason: str, **answers: Any) -> Memo:
        members.lift_suspension(moderator, subject, reason)
        return {"until": str(subject.suspended_until), "reason": subject.suspension_reason}

    def undo(self, moderator: User, subject: User, reason: str, memo: Memo) -> None:
        until = datetime.fromisoformat(memo["until"])
        members.resume_suspension(moderator, subject, reason, until, memo["reason"])


class MarkHandled(Verdict):
    slug = "mark-as-handled"
    label, acts_on_member = "Mark as handled", False
    effect = "For when you have already acted. Whoever reported it hears that you did."


class Dismiss(Verdict):
    slug = "dismiss"
    label, reasons, acts_on_member = "Dismiss", (*COMPLAINTS, Reason.CLUB), False
    effect = "Nothing happens to them. Whoever reported it hears that there was nothing to act on."
    status = Report.Status.DISMISSED


class RefuseAppeal(Verdict):
    slug = "keep-suspension"
    label, reasons, acts_on_member = "Keep suspension", (Reason.APPEAL,), False
    effect = "They read that the suspension stands, and cannot appeal against it again."
    status = Report.Status.DISMISSED

    def fits(self, report: Report) -> bool:
        return super().fits(report) and appeals.is_in_time(report)


VERDICTS: dict[str, Verdict] = {
    verdict.slug: verdict
    for verdict in (
        ResetName(),
        ResetClubName(),
        Warn(),
        BarFromSocial(),
        VoidPlay(),
        BarFromLeaderboards(),
        Suspend(),
        GrantAppeal(),
        RefuseAppeal(),
        Dismiss(),
        MarkHandled(),
    )
}


@transaction.atomic
def give(moderator: User, report: Report, verdict: Verdict, reason: str, **answers: Any) -> None:
    report = _locked(report)
    if not report.is_open:
        raise Conflict("That report is already closed.")
    if not verdict.fits(report):
        raise Conflict(f"“{verdict.label}” does not apply to that report now.")
    # Reports are closed first, since lifting a suspension would close its appeal unlogged.
    closing = list(report.alike().filter(status=Report.Status.OPEN).order_by("pk"))
    for each in closing:
        reports.set_status(moderator, each, reason, status=verdict.status)
    subject = verdict.subject_of(report)
    memo = verdict.carry_out(moderator, subject, reason, **answers) if subject else None
    ids = [each.pk for each in closing]
    decision = {"verdict": verdict.slug, "reports": ids, "memo": memo}
    Report.objects.filter(pk__in=ids).update(decision=decision)


@transaction.atomic
def undo(moderator: User, report: Report, reason: str) -> None:
    report = _locked(report)
    if not (decision := report.decision):
        raise Conflict("That has already been undone.")
    verdict = VERDICTS[decision["verdict"]]
    if subject := verdict.subject_of(report):
        with suppress(Conflict):  # It has run out, or was taken back on the subject's own page.
            verdict.undo(moderator, subject, reason, decision["memo"])
    closed = Report.objects.filter(pk__in=decision["reports"], decision=decision)
    for each in closed.order_by("pk"):
        try:
            reports.set_status(moderator, each, reason, status=Report.Status.OPEN)
        except Conflict:  # They have reported it again, or the appeal's suspension is over.
            reports.take_back_outcome(each)
    closed.update(decision=None)


def _locked(report: Report) -> Report:
    """Locks whom it is about first, so that two moderators cannot decide their reports at once."""
    list(User.objects.locked().filter(pk=report.target_id or 0))
    list(Club.objects.locked().filter(pk__in=[report.club_id]))
    if not (found := Report.objects.select_for_update().filter(pk=report.pk).first()):
        raise Conflict("That report has gone, with the account that it was about.")
    return found


def _ids(rows: QuerySet[Any]) -> list[int]:
    return list(rows.values_list("pk", flat=True))
