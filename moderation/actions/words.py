"""The moderators' own rude and innocent words, and the names that were taken before a word was."""

from django.db import transaction

from accounts import names, usernames
from accounts.models import Club, ListedWord, User
from accounts.rude_words import key_of
from common.errors import Conflict, Malformed
from common.jobs import enqueue
from moderation.actions.log import log
from moderation.actions.reports import about_name_of
from moderation.models import Report

MOST_WORDS = 1000
SHORTEST, SHORTEST_INSIDE = 3, 4
# A word that is too common must not bury the other reports.
MOST_QUEUED = 50


@transaction.atomic
def add(moderator: User, word: str, reason: str, *, is_allowed: bool) -> None:
    word = names.tidy_words(word).lower()
    key = key_of(word)
    if len(key.strip("*0123456789")) < (SHORTEST_INSIDE if "*" in key else SHORTEST):
        raise Malformed(
            f"Use {SHORTEST} or more Latin or Indian letters, or {SHORTEST_INSIDE} with a *."
        )
    listed = list(ListedWord.objects.all())
    if len(listed) >= MOST_WORDS:
        raise Conflict(f"There are already {MOST_WORDS:,} words. Remove one first.")
    log(moderator, None, "allowed word" if is_allowed else "refused word", reason, word)
    ListedWord.objects.filter(pk__in=[e.pk for e in listed if key_of(e.word) == key]).delete()
    ListedWord.objects.update_or_create(word=word, defaults={"is_allowed": is_allowed})
    _look_again()


@transaction.atomic
def remove(moderator: User, item: ListedWord, reason: str) -> None:
    log(moderator, None, "removed word", reason, item.word)
    ListedWord.objects.filter(pk=item.pk).delete()
    _look_again()


def _look_again() -> None:
    """If this fails, the job's next run on the schedule does it."""
    transaction.on_commit(lambda: enqueue("moderation.tasks.flag_rude_names"), robust=True)


def flag_rude_names() -> None:
    """Queues each rude name once, and takes back those that the lists no longer refuse."""
    words = usernames.word_list()
    flags = Report.objects.filter(automatic=True).exclude(name="")
    waiting = flags.open().values_list("pk", "name")
    flags.filter(pk__in=[pk for pk, name in waiting if not words.rude_word_in(name)]).delete()
    room = MOST_QUEUED - flags.open().count()
    members = User.objects.filter(pupil_name="", former_name="").values_list("username", flat=True)
    clubs = Club.objects.values_list("name", flat=True).distinct()
    for name in {*members, *clubs}:
        if word := words.rude_word_in(name):
            having: list[User | Club] = [
                *User.objects.filter(username=name),
                *Club.objects.filter(name=name),
            ]
            for named in having:
                if room > 0 and _flag(named, word):
                    room -= 1


def _flag(named: User | Club, word: str) -> bool:
    report = about_name_of(named)
    earlier = report.alike().filter(name=report.name)
    if (earlier.filter(automatic=True) | earlier.filter(status=Report.Status.DISMISSED)).exists():
        return False
    report.automatic = True
    report.evidence = f"The name “{report.name}” reads as “{word}”, which is listed as rude."
    Report.objects.bulk_create([report], ignore_conflicts=True)
    return True
