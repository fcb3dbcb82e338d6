"""Challenges: codes that players build for each other. The server never sends one back."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from pydantic import BaseModel, Field

from accounts import access, notices, players
from accounts.models import Player, User
from accounts.models.notices import Category, NoticeKind
from common.errors import Conflict, Malformed, NotAllowed, NotFound
from common.idempotency import REPEAT_WITHIN
from common.rate_limits import RateLimit
from games.boards import play, policies
from games.boards.levels import LevelIn, LevelOut, fields_of
from games.boards.models import Board, Status
from games.boards.modes import Mode
from games.boards.policies import BoardPolicy
from games.boards.schemas import ClueOut, clues_on
from games.engine import rules
from games.solo.page_state import Table, page_state_of
from social.challenges.models import Attempt, Challenge
from social.rooms.admission import check_may_socialise
from social.signals import game_sent

LIFETIME = timedelta(days=30)
SHOWN_ATTEMPTS = 100
MOST_WAITING_FROM_ONE = 5

NEW_CHALLENGES = RateLimit(
    "challenges", 30, timedelta(hours=1), _("That is a lot of challenges. Try again later.")
)
NEW_ATTEMPTS = RateLimit(
    "attempts", 120, timedelta(hours=1), _("That is a lot of challenges. Try again later.")
)

SENT = NoticeKind("challenge_sent", _("{sender} sent you a code to crack."), Category.INVITATION)
CRACKED = NoticeKind(
    "challenge_cracked",
    ngettext_lazy(
        "{sender} cracked your code in %(count)s guess.",
        "{sender} cracked your code in %(count)s guesses.",
        "count",
    ),
    Category.RESULT,
)
NOT_CRACKED = NoticeKind("challenge_lost", _("{sender} did not crack your code."), Category.RESULT)
# This is no longer sent, but a player may still have one.
PLAYED = NoticeKind(
    "challenge_played",
    ngettext_lazy(
        "Somebody has played your challenge.",
        "Your challenges have been played %(count)s times.",
        "count",
    ),
)


class AttemptOut(BaseModel):
    name: str
    status: str
    score: int | None
    seconds: int
    clues: list[ClueOut]


class ChallengeOut(LevelOut):
    id: UUID
    url: str
    join_code: str = Field(description="For typing into the join box.")
    maker: str
    yours: bool
    expires_at: datetime
    sent_to: list[str] = Field(description="For its maker alone: the friends it was sent to.")
    attempts: list[AttemptOut] = Field(
        description=f"For its maker alone: the latest {SHOWN_ATTEMPTS}, the best first."
    )


def level_of(code: str, asked: LevelIn) -> rules.Level:
    """Without a difficulty, the code's length gives it."""
    by_length = (level for level in rules.DIFFICULTIES.values() if level.pegs == len(code))
    level = asked.level(len(code)) if asked.difficulty else next(by_length, None)
    if level is None:
        raise Malformed(
            _("A code has 4, 5 or 6 pegs, not %(given)s.") % {"given": len(code)}, "bad_code"
        )
    play.check_code(code, level.variant)
    return level


@transaction.atomic
def create(maker: Player, code: str, level: rules.Level) -> Challenge:
    players.lock_player(maker)
    check_may_socialise(maker)
    now = timezone.now()
    just_made = maker.challenges.filter(
        code=code, difficulty=level.name, created_at__gt=now - REPEAT_WITHIN
    )
    if repeat := just_made.first():
        return repeat
    NEW_CHALLENGES.spend(maker.pk)
    return maker.challenges.create(code=code, difficulty=level.name, expires_at=now + LIFETIME)


@transaction.atomic
def send(challenge_id: UUID, maker: Player, friend: User) -> Challenge:
    """Puts the challenge in a friend's inbox. Sending it to them again does nothing."""
    challenge = find(challenge_id, maker)
    if not (challenge.is_by(maker) and maker.user):
        raise NotAllowed(_("You can send only a code that you built."))
    access.check_may_send(maker.user, friend)
    check_not_expired(challenge)
    if challenge.sent_to.contains(friend) or challenge.attempts.filter(player__user=friend):
        return challenge
    if not deliver(challenge, maker, friend):
        message = _("%(name)s has not played your last few codes yet. Wait until they have.")
        raise Conflict(message % {"name": friend}, "too_many_waiting")
    return challenge


def deliver(challenge: Challenge, maker: Player, reader: User) -> bool:
    """Sends nothing, and returns False, if the reader has too many unopened from this maker."""
    unopened = notices.inbox_of(reader).filter(kind=SENT.name, sender=maker)
    if unopened.count() >= MOST_WAITING_FROM_ONE:
        return False
    challenge.sent_to.add(reader)
    link, until = challenge.get_absolute_url(), challenge.expires_at
    notices.notify(reader, SENT, sender=maker, link=link, until=until)
    game_sent.send(User, user=maker.user, other=reader, what="challenge")
    return True


def find(challenge_id: UUID, player: Player | None) -> Challenge:
    """Its maker can always see it, and so can a player who began it before it expired."""
    challenge = Challenge.objects.select_related("maker__user").filter(pk=challenge_id).first()
    if challenge is None:
        raise unknown_challenge()
    if not challenge.is_by(player):
        _check_open_to(challenge, player)
    return challenge


def unknown_challenge() -> NotFound:
    return NotFound(_("There is no such challenge. Check that you have the whole link."))


@transaction.atomic
def attempt(challenge_id: UUID, player: Player) -> Board:
    """Returns the player's one board for this challenge, and opens it if need be."""
    players.lock_player(player)
    challenge = find_to_play(challenge_id, player)
    if board := _board_of(challenge, player):
        return board
    NEW_ATTEMPTS.spend(player.pk)
    board = player.boards.create(
        mode=Mode.CHALLENGE, difficulty=challenge.difficulty, secret=challenge.code
    )
    challenge.attempts.create(player=player, board=board)
    notices.withdraw(notices.about(challenge.get_absolute_url()).for_reader(player))
    return board


@transaction.atomic
def tell_maker(board_id: UUID) -> None:
    """Tells the challenge's maker who has finished an attempt, and how they did."""
    challenge = Challenge.objects.filter(attempts__board=board_id).first()
    maker = Player.objects.locked().filter(challenges=challenge).first() if challenge else None
    if challenge and maker and (shown := attempts_shown_to(maker).filter(board=board_id).first()):
        kind = CRACKED if shown.board.status == Status.WON else NOT_CRACKED
        link, guesses = challenge.get_absolute_url(), len(shown.board.rows)
        notices.notify(maker, kind, sender=shown.player, link=link, count=guesses)


def page_state(challenge: Challenge, player: Player | None) -> Table:
    return page_state_of(Mode.CHALLENGE, challenge.level, _board_of(challenge, player))


def describe(challenge: Challenge, viewer: Player | None) -> ChallengeOut:
    is_yours = challenge.is_by(viewer)
    return ChallengeOut(
        id=challenge.pk,
        url=challenge.get_absolute_url(),
        join_code=challenge.join_code,
        **fields_of(challenge.level),
        maker=challenge.maker_name,
        yours=is_yours,
        expires_at=challenge.expires_at,
        sent_to=sorted(challenge.sent_to.values_list("username", flat=True)) if is_yours else [],
        attempts=_scores(challenge, viewer) if viewer and is_yours else [],
    )


def unfinished_attempts(player: Player) -> QuerySet[Attempt]:
    """Those that the player can go on with, the latest first."""
    if player.user and not player.user.may_socialise:
        return Attempt.objects.none()
    shut = User.objects.filter(
        Q(pk__in=access.blocked_with(player))
        | Q(barred_from_social=True)
        | Q(suspended_until__gt=timezone.now()),
        player=OuterRef("challenge__maker"),
    )
    return player.attempts.filter(~Exists(shut), board__finished_at=None).order_by("-pk")


def attempts_shown_to(maker: Player) -> QuerySet[Attempt]:
    begun = Attempt.objects.filter(challenge__maker=maker, board__started_at__isnull=False)
    return begun.exclude(player__user__in=access.blocked_with(maker))


def _scores(challenge: Challenge, maker: Player) -> list[AttemptOut]:
    attempts = attempts_shown_to(maker).filter(challenge=challenge).order_by("-pk")
    detailed = attempts.select_related("player__user", "board").prefetch_related("board__guesses")
    scores = [
        AttemptOut(
            name=each.player.name,
            status=each.board.status,
            score=each.board.score if each.board.is_over else None,
            seconds=each.board.seconds,
            clues=clues_on(each.board),
        )
        for each in detailed[:SHOWN_ATTEMPTS]
    ]
    return sorted(scores, key=lambda each: (each.score is None, each.score, each.seconds))


def find_to_play(challenge_id: UUID, player: Player | None) -> Challenge:
    challenge = find(challenge_id, player)
    if challenge.is_by(player):
        raise NotAllowed(_("You built this code, so you cannot play it."), "own_challenge")
    return challenge


def _board_of(challenge: Challenge, player: Player | None) -> Board | None:
    return player.boards.filter(attempt__challenge=challenge).first() if player else None


def _check_open_to(challenge: Challenge, player: Player | None) -> None:
    maker, visitor = (each.user if each else None for each in (challenge.maker, player))
    if player:
        check_may_socialise(player)
    is_out_of_reach = maker and visitor and not access.may_approach(visitor, maker)
    if is_out_of_reach or (maker and not maker.may_socialise):
        raise NotAllowed(_("This challenge is not open to you."))
    if challenge.maker is None and not _board_of(challenge, player):
        raise Conflict(_("This challenge has closed, as its maker has left."), "challenge_expired")
    if challenge.has_expired and not _board_of(challenge, player):
        check_not_expired(challenge)


def check_not_expired(challenge: Challenge) -> None:
    if challenge.has_expired:
        raise Conflict(
            _("This challenge has expired. A link lasts %(days)s days.") % {"days": LIFETIME.days},
            "challenge_expired",
        )


@policies.register
class ChallengePolicy(BoardPolicy):
    mode, label = Mode.CHALLENGE, _("Challenge")

    def is_code_in_play(self, board: Board) -> bool:
        challenge = Challenge.objects.filter(attempts__board=board).first()
        if challenge is None:  # A merge has set this attempt aside.
            return not board.is_over
        unfinished = challenge.attempts.filter(board__finished_at=None)
        return not challenge.has_expired or unfinished.exists()

    def changed(self, board: Board, now: datetime) -> None:
        if board.is_over:
            # This waits for the commit, because a player must not be locked after a board.
            transaction.on_commit(lambda: tell_maker(board.pk), robust=True)
