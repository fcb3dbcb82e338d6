"""Sending, playing and ending a match. What each player may see of one is in `results`."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import access, notices, players
from accounts.models import Player, User
from accounts.models.notices import Category, NoticeKind
from common.errors import Conflict, NotFound
from common.idempotency import REPEAT_WITHIN
from common.rate_limits import RateLimit
from games.boards import play, policies
from games.boards.models import Board, Status
from games.boards.modes import Mode
from games.engine import rules
from games.solo.page_state import Table, page_state_of
from social.matches.models import Leg, Match, MatchQuerySet
from social.matches.results import outcome_of
from social.signals import game_sent

LENGTHS = [3, 5]
LIFETIME = timedelta(days=7)
LEFT_AT_REMINDER = LIFETIME / 5
MOST_SENT, MOST_SENT_TO_ONE = 20, 5
SETTLED_IN_ONE_RUN = 500
NEW_MATCHES = RateLimit(
    "matches", 30, timedelta(hours=1), _("That is a lot of matches. Try again later.")
)

# Nothing tells of the rival's play before the end, since even "they have begun" would be news.
SENT = NoticeKind("match_sent", _("{sender} sent you a match."), Category.INVITATION)
REMINDER = NoticeKind("match_ending", _("Your match with {sender} ends soon."), Category.TURN)
NOT_PLAYED = NoticeKind("match_unplayed", _("{sender} did not play your match."), Category.RESULT)
ENDED = {
    "won": NoticeKind("match_won", _("You won your match with {sender}."), Category.RESULT),
    "lost": NoticeKind("match_lost", _("{sender} won your match."), Category.RESULT),
    "draw": NoticeKind("match_drawn", _("Your match with {sender} is a draw."), Category.RESULT),
}


@transaction.atomic
def create(user: User, friend: User, level: rules.Level, length: int) -> Match:
    access.check_may_send(user, friend)
    now, sent = timezone.now(), Match.objects.playing().filter(sender=user)
    for match in sent.filter(receiver=friend, created_at__gt=now - REPEAT_WITHIN):
        if (match.level, len(match.codes)) == (level, length) and not has_begun(match, user):
            return match
    if sent.count() >= MOST_SENT or sent.filter(receiver=friend).count() >= MOST_SENT_TO_ONE:
        raise Conflict(
            _("Finish some of your matches before you send another."), "too_many_matches"
        )
    NEW_MATCHES.spend(user.pk)
    match = Match.objects.create(
        sender=user,
        receiver=friend,
        difficulty=level.name,
        codes=[level.random_code() for _number in range(length)],
        ends_at=now + LIFETIME,
        due_at=now + LIFETIME - LEFT_AT_REMINDER,
    )
    Leg.objects.bulk_create(
        Leg(match=match, by_sender=by_sender, number=number)
        for by_sender in (True, False)
        for number in range(1, length + 1)
    )
    _tell(match, friend, SENT, until=match.ends_at)
    game_sent.send(User, user=user, other=friend, what="match")
    return match


def find(match_id: UUID, user: User | None) -> Match:
    """Returns the match to one of its players, after ending it if its time is up."""
    found = Match.objects.with_details().filter(pk=match_id)
    if user is None or not (match := found.of(user).first()):
        raise NotFound(_("You have no such match."))
    if match.is_playing and match.ends_at <= timezone.now():
        settle(match_id)
        return find(match_id, user)
    return match


def has_begun(match: Match, user: User) -> bool:
    return any(leg.begun for leg in match.legs_of(user))


def open_leg(match_id: UUID, player: Player) -> Leg:
    """Returns the player's first unfinished leg, and deals its board if need be."""
    user = player.user
    find(match_id, user)
    assert user
    with transaction.atomic():
        players.lock_player(player)
        match = Match.objects.locked().get(pk=match_id)
        if not match.is_playing:
            raise _over()
        if not (leg := next((each for each in match.legs_of(user) if each.score is None), None)):
            raise Conflict(_("You have played every code of this match."), "match_played")
        if leg.board is None:
            secret = match.codes[leg.number - 1]
            leg.board = player.boards.create(
                mode=Mode.MATCH, difficulty=match.difficulty, secret=secret
            )
            leg.save()
    return leg


def page_state(match: Match, user: User, number: int) -> Table:
    board = next((leg.board for leg in match.legs_of(user) if leg.number == number), None)
    if board is None:
        raise NotFound(_("You have no such board."))
    return page_state_of(Mode.MATCH, match.level, board)


@transaction.atomic
def decline(match_id: UUID, user: User) -> None:
    """Either player can call a match off until they have begun it. A repeat does nothing."""
    find(match_id, user)
    match = Match.objects.locked().get(pk=match_id)
    if match.status == Match.Status.FINISHED:
        raise _over()
    if match.is_playing:
        if has_begun(match, user):
            raise Conflict(_("You have begun this match, so it goes on."), "match_begun")
        _end(match, Match.Status.VOID)
        if (rival := match.rival_of(user)) and (rival == match.sender or has_begun(match, rival)):
            _tell(match, rival, NOT_PLAYED)


def _over() -> Conflict:
    return Conflict(_("This match is over."), "match_over")


def settle_due() -> None:
    due = Match.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for match_id in due.values_list("pk", flat=True)[:SETTLED_IN_ONE_RUN]:
        settle(match_id)


@transaction.atomic
def settle(match_id: UUID) -> None:
    if match := Match.objects.playing().locked().filter(pk=match_id).first():
        _referee(match, timezone.now())


def _referee(match: Match, now: datetime, present: User | None = None) -> None:
    """The match must be locked. A reminder that is overdue at the end is never sent."""
    both = [user for user in (match.sender, match.receiver) if user]
    to_play = [user for user in both if any(leg.score is None for leg in match.legs_of(user))]
    if not to_play or match.ends_at <= now:
        begun = [user for user in both if has_begun(match, user)]
        _end(match, Match.Status.FINISHED if begun == both else Match.Status.VOID)
        for user in begun:
            outcome = outcome_of(match, user)
            _tell(match, user, ENDED[outcome] if outcome else NOT_PLAYED, seen=user == present)
    elif match.due_at and match.due_at <= now:
        match.due_at = match.ends_at
        match.save()
        for user in to_play:
            notices.withdraw(notices.about(match.get_absolute_url()).for_reader(user))
            _tell(match, user, REMINDER, until=match.ends_at)


def _end(match: Match, status: str) -> None:
    match.status, match.due_at = status, None
    match.save()
    for board in Board.objects.playing().filter(leg__match=match).locked():
        play.finish(board, Status.LOST, min(timezone.now(), match.ends_at))
    if status == Match.Status.FINISHED:
        match.legs.filter(score=None).update(score=match.level.variant.score(won=False, guesses=0))
    notices.withdraw(notices.about(match.get_absolute_url()))


def _tell(match: Match, user: User, kind: NoticeKind, **options: Any) -> None:
    sender = Player.objects.get_or_create(user=match.rival_of(user))[0]
    notices.notify(user, kind, sender=sender, link=match.get_absolute_url(), **options)


def void(matches: MatchQuerySet) -> None:
    """Nobody wins these, or blocking would be a way to win. One whose time was up is decided."""
    for match in matches.playing().locked():
        if match.ends_at <= timezone.now():
            _referee(match, timezone.now())
        else:
            _end(match, Match.Status.VOID)


@policies.register
class MatchPolicy(policies.BoardPolicy):
    mode, label = Mode.MATCH, _("Match")

    def is_code_in_play(self, board: Board) -> bool:
        return Match.objects.playing().filter(legs__board=board).exists()

    def lock_first(self, board: Board) -> None:
        list(Match.objects.filter(legs__board=board).locked())

    def deadline(self, board: Board) -> datetime | None:
        return Match.objects.filter(legs__board=board).values_list("ends_at", flat=True).first()

    def changed(self, board: Board, now: datetime) -> None:
        leg = Leg.objects.select_related("match").get(board=board)
        match = leg.match
        user = match.sender if leg.by_sender else match.receiver
        # After the deadline the board was ended by the clock, and not by its player.
        is_in_time = now < match.ends_at
        if is_in_time and (board.is_over or not leg.begun):
            leg.begun, leg.score = True, board.score if board.is_over else None
            leg.save()
            notices.withdraw(notices.about(match.get_absolute_url()).for_reader(user))
        if board.is_over:
            _referee(match, now, present=user if is_in_time else None)
