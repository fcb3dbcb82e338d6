"""How far pupils have got with their set work. It takes the same queries for any class."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Membership, User
from games import days, words
from games.boards.models import Board, Result, Status
from games.lessons.course import BY_SLUG
from games.lessons.models import FinishedLesson
from games.puzzles.models import Puzzle
from games.review.models import Slip
from social.classes.models import Assignment, CodeTry

Kind = Assignment.Kind
State = Literal["not_begun", "begun", "stuck", "done"]
WRONG_ANSWERS_WHEN_STUCK = 3
SLIPS_WITHIN = timedelta(days=14)
PICTURES = {"lessons": "lesson", "puzzles": "puzzle", "daily": "archive", "code": "missed"}


@dataclass
class Progress:
    """One pupil's progress with one piece of work."""

    assignment: Assignment
    done: int = 0
    is_begun: bool = False
    is_stuck: bool = False
    board: Board | None = None
    next_lesson: str = ""
    joined_later: bool = False

    @property
    def needed(self) -> int:
        return self.assignment.puzzles or len(self.assignment.lessons) or 1

    @property
    def state(self) -> State:
        if self.done >= self.needed:
            return "done"
        return "stuck" if self.is_stuck else "begun" if self.done or self.is_begun else "not_begun"

    @property
    def is_over(self) -> bool:
        """A lost round cannot be played again, so it is over without being done."""
        return self.state == "done" or bool(self.board and self.board.is_over)

    @property
    def is_late(self) -> bool:
        return not (self.is_over or self.joined_later) and self.assignment.due < days.today()

    @property
    def is_too_early(self) -> bool:
        return self.assignment.kind == Kind.DAILY and self.assignment.due > days.today()

    @property
    def stars(self) -> str:
        return ("★" * self.done).ljust(self.needed, "☆") if self.needed > 1 else ""

    @property
    def in_words(self) -> str:
        if self.board and self.state == "done":
            count = len(self.board.rows)
            return ngettext("%(count)s guess", "%(count)s guesses", count) % {"count": count}
        if self.board and self.board.is_over:
            return _("Not cracked")
        if self.joined_later and self.state == "not_begun":
            return _("Joined later")
        if self.state in ("done", "not_begun"):
            return _("Done") if self.done else _("Not begun")
        if self.board:
            return _("Still trying")
        return _("%(done)s of %(all)s") % {"done": self.done, "all": self.needed}

    @property
    def title(self) -> str:
        return title_of(self.assignment)

    @property
    def picture(self) -> str:
        return PICTURES[self.assignment.kind]

    @property
    def url(self) -> str:
        """Where the pupil does it."""
        work = self.assignment
        if work.kind == Kind.LESSONS:
            return reverse("lessons", query={"lesson": self.next_lesson or work.lessons[0]})
        if work.kind == Kind.PUZZLES:
            return reverse("puzzles", query={"grade": work.grade})
        if work.kind == Kind.CODE:
            return work.get_absolute_url()
        is_archived = work.due < days.oldest_open_date()
        return reverse("archive_day", args=[work.due]) if is_archived else reverse("daily")


def title_of(work: Assignment) -> str:
    if work.kind == Kind.LESSONS:
        if len(work.lessons) == 1:
            return _("Lesson: %(title)s") % {"title": BY_SLUG[work.lessons[0]].title}
        count = len(work.lessons)
        return ngettext("%(count)s lesson", "%(count)s lessons", count) % {"count": count}
    if work.kind == Kind.PUZZLES:
        text = ngettext(
            "%(count)s puzzle, grade %(grade)s", "%(count)s puzzles, grade %(grade)s", work.puzzles
        )
        return text % {"count": work.puzzles, "grade": work.grade}
    if work.kind == Kind.DAILY:
        return _("Daily code")
    return _("The class’s code, %(level)s") % {"level": words.level_names()[work.difficulty]}


def progress_in(assignments: list[Assignment], pupils: list[User]) -> list[list[Progress]]:
    """Returns a row for each pupil, with a cell for each assignment."""
    if not assignments:
        return [[] for _pupil in pupils]
    ids = [pupil.player.pk for pupil in pupils]
    finished = set(FinishedLesson.objects.filter(player__in=ids).values_list("player", "slug"))
    puzzles = _puzzles_by_player(assignments, ids)
    boards = _boards(assignments, ids)

    def cell(work: Assignment, player: UUID) -> Progress:
        if work.kind == Kind.LESSONS:
            left = [slug for slug in work.lessons if (player, slug) not in finished]
            return Progress(work, len(work.lessons) - len(left), next_lesson=next(iter(left), ""))
        if work.kind == Kind.PUZZLES:
            return _with_puzzles(work, puzzles[player])
        board = boards.get((player, work.due if work.kind == Kind.DAILY else work.pk))
        if board is None:
            return Progress(work)
        is_stuck = board.is_over or len(board.rows) >= board.variant.max_guesses - 2
        return Progress(work, int(board.status == Status.WON), True, is_stuck, board)

    in_class = Membership.objects.filter(club=assignments[0].club_id)
    joined = {
        key: days.date_at(at) for key, at in in_class.values_list("user__player", "joined_at")
    }
    return [
        [
            replace(cell(work, player), joined_later=work.due < joined.get(player, date.min))
            for work in assignments
        ]
        for player in ids
    ]


def _puzzles_by_player(assignments: list[Assignment], ids: list[UUID]) -> dict[UUID, list[Puzzle]]:
    since = min(
        (work.created_at for work in assignments if work.kind == Kind.PUZZLES),
        default=timezone.now(),
    )
    # A Rush's puzzles are not kept, so they never count.
    found = Puzzle.objects.filter(player__in=ids).exclude(kind=Puzzle.Kind.RUSH)
    found = found.filter(Q(solved_at__gte=since) | Q(solved_at=None))
    by_player = defaultdict[UUID, list[Puzzle]](list)
    for puzzle in found.only("player", "grade", "solved_at", "wrong_answers"):
        by_player[puzzle.player_id].append(puzzle)
    return by_player


def _with_puzzles(work: Assignment, puzzles: list[Puzzle]) -> Progress:
    """A higher grade counts too, since good solves move a pupil up."""
    fitting = [puzzle for puzzle in puzzles if puzzle.grade >= work.grade]
    solved = sum(bool(each.solved_at and each.solved_at >= work.created_at) for each in fitting)
    wrong = max((each.wrong_answers for each in fitting if not each.solved_at), default=0)
    return Progress(work, min(solved, work.puzzles), wrong > 0, wrong >= WRONG_ANSWERS_WHEN_STUCK)


def _boards(assignments: list[Assignment], ids: list[UUID]) -> dict[tuple[object, object], Board]:
    """Finds the begun boards by player, and by date or assignment."""
    tries = CodeTry.objects.filter(assignment__in=assignments, pupil__player__in=ids)
    work_of = dict(tries.values_list("board", "assignment"))
    dates = [work.due for work in assignments if work.kind == Kind.DAILY]
    begun = Board.objects.counted().exclude(started_at=None).prefetch_related("guesses")
    found = begun.filter(Q(player__in=ids, date__in=dates) | Q(pk__in=work_of))
    return {(board.player_id, board.date or work_of[board.pk]): board for board in found}


def commonest_slip(pupils: list[User]) -> tuple[Slip, int] | None:
    """The slip that most pupils have lately made, and how many have."""
    lately = Result.objects.filter(
        player__in=[pupil.player.pk for pupil in pupils],
        finished_at__gt=timezone.now() - SLIPS_WITHIN,
        board__review__slip__gt="",
    )
    made = lately.values_list("board__review__slip", "player").distinct()
    commonest = Counter(slip for slip, _player in sorted(made)).most_common(1)
    return next(((Slip(slip), count) for slip, count in commonest), None)
