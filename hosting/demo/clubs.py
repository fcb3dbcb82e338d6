"""A demo family with some weeks behind it, and a demo class in the middle of its work."""

from django.utils import timezone

from accounts.models import Club, Player, User
from accounts.models.clubs import Role
from games import days
from games.lessons import progress
from games.lessons.course import LESSONS
from games.review import reviews
from hosting.demo.together import play_out
from leaderboards.tables.definitions import WEEK, this_monday
from social.classes import pupils, work
from social.classes.models import Assignment
from social.clubs import clubs, league

FAMILY, CLASS = "Demo family", "Demo class"
PAST_WEEKS = 2
PUPILS = ["Aarav", "Bella", "Chen", "Diya", "Emeka", "Fatima", "Gabriel", "प्रिया", "Ivy", "Jonas"]


def add(members: list[User]) -> None:
    *family, teacher = members
    _add_family(*family[:4])
    _add_class(teacher)


def _add_family(owner: User, *others: User) -> None:
    club = clubs.create(owner, Club.Kind.CLUB, FAMILY)
    for user in others:
        clubs.join(user, club.join_code or "")
    club.memberships.update(joined_at=timezone.now() - (PAST_WEEKS + 1) * WEEK)
    Club.objects.filter(pk=club.pk).update(open_week=this_monday() - PAST_WEEKS * WEEK)
    league.catch_up(Club.objects.filter(pk=club.pk))


def _add_class(teacher: User) -> None:
    club = clubs.create(teacher, Club.Kind.CLASS, CLASS)
    everyone = pupils.add(club.pk, teacher, PUPILS, "en")
    User.objects.filter(pk__in=[pupil.pk for pupil in everyone]).update(is_demo=True)
    due, lessons = days.today() + WEEK, LESSONS[:3]
    slugs = [lesson.slug for lesson in lessons]
    work.set_work(club.pk, teacher, Assignment.Kind.LESSONS, due, lessons=slugs)
    code = work.set_work(club.pk, teacher, Assignment.Kind.CODE, due, difficulty="easy")
    for number, pupil in enumerate(everyone):
        player = Player.objects.get(user=pupil)
        for lesson in lessons[: number % 5]:
            progress.finish(player, lesson)
        if number % 3:
            reviews.ensure_review(play_out(work.open_board(code.pk, player)))


def of_kind(kind: str) -> Club | None:
    owned = Club.objects.filter(memberships__role=Role.OWNER, memberships__user__is_demo=True)
    return owned.filter(kind=kind).first()


def owner_of(club: Club) -> User:
    return club.memberships.get(role=Role.OWNER).user


def remove() -> None:
    """A club that real members have joined passes to them instead."""
    while club := of_kind(Club.Kind.CLASS):
        clubs.delete(club.pk, owner_of(club))
