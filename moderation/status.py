"""The checks behind the front page's “Needs attention”. A higher package can add its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import naturaltime
from django.template.defaultfilters import pluralize

from common.jobs import jobs
from moderation.models import MailFailure

JOBS_NAMED = 3


@dataclass(frozen=True)
class StatusLine:
    subject: str
    text: str
    needs_attention: bool = False


Check = Callable[[], Iterable[StatusLine]]
_checks: list[Check] = []


def check(function: Check) -> Check:
    _checks.append(function)
    return function


def status_lines() -> list[StatusLine]:
    return [finding for each in _checks for finding in each()]


@check
def late_jobs() -> Iterator[StatusLine]:
    late = [job.name for job in jobs() if job.is_late]
    if not late:
        yield StatusLine("Jobs", "All on time.")
    elif len(late) <= JOBS_NAMED:
        yield StatusLine("Jobs", f"Late: {', '.join(late)}. The worker’s log may say why.", True)
    else:
        yield StatusLine("Jobs", f"{len(late)} are late. Are the worker and beat running?", True)


@check
def failing_mail() -> Iterator[StatusLine]:
    if failure := MailFailure.objects.first():
        text = (
            f"{failure.times} message{pluralize(failure.times)} in a row could not be sent, the"
            f" latest {naturaltime(failure.latest_at)} ({failure.error}). Check EMAIL_URL."
        )
        yield StatusLine("Mail", text, True)
    else:
        yield StatusLine("Mail", "No failure is on record.")
