"""A match as one of its players may see it. A match leaves the server only through here."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, Sum
from pydantic import BaseModel, Field

from accounts.models import FORMER_PLAYER, Player, User
from common.errors import TooFast
from games.boards.levels import LevelOut, fields_of
from games.boards.models import Board
from games.review import reviews
from games.review.models import Review
from social.matches.models import Leg, Match
from social.races.outcomes import HeadToHead
from social.races.sides import ALIKE_WITHIN

Outcome = Literal["won", "lost", "draw"]


class MatchRound(BaseModel):
    """Scores on one code: the guesses used, or one more than allowed if it was not cracked."""

    you: int | None
    rival: int | None = Field(description="Null until you too have finished this code.")


class MatchOut(LevelOut):
    id: UUID
    url: str
    status: str = Field(description="`playing`, `finished` or `void`.")
    rival: str
    sent_by_you: bool
    your_turn: bool = Field(description="Whether you have a code left to play.")
    ends_at: datetime
    winner: str | None = Field(description="A name. Null for a draw, and until it is finished.")
    outcome: Outcome | None
    rounds: list[MatchRound]


def describe(match: Match, user: User) -> MatchOut:
    rival = str(match.rival_of(user) or FORMER_PLAYER)
    outcome = outcome_of(match, user)
    rounds = [
        MatchRound(you=own.score, rival=theirs.score if theirs else None)
        for own, theirs in _pairs(match, user)
    ]
    return MatchOut(
        id=match.pk,
        url=match.get_absolute_url(),
        **fields_of(match.level),
        status=match.status,
        rival=rival,
        sent_by_you=user.pk == match.sender_id,
        your_turn=match.is_playing and any(each.you is None for each in rounds),
        ends_at=match.ends_at,
        winner={"won": user.username, "lost": rival}.get(outcome or ""),
        outcome=outcome,
        rounds=rounds,
    )


def _pairs(match: Match, user: User) -> list[tuple[Leg, Leg | None]]:
    """Each of the player's legs, with the rival's if both have finished that code."""
    return [
        (own, theirs if own.score is not None and theirs.score is not None else None)
        for own, theirs in zip(match.legs_of(user), match.legs_against(user), strict=True)
    ]


def outcome_of(match: Match, user: User) -> Outcome | None:
    if match.status != Match.Status.FINISHED:
        return None
    own, theirs = (
        sum(leg.score or 0 for leg in legs)
        for legs in (match.legs_of(user), match.legs_against(user))
    )
    return _outcome(own, theirs)


def _outcome(own: int, theirs: int) -> Outcome:
    return "draw" if own == theirs else "won" if own < theirs else "lost"


def _voided_legs() -> Exists:
    return Exists(Leg.objects.filter(match=OuterRef("pk"), board__result__voided=True))


def is_voided(match: Match) -> bool:
    """Whether a moderator has voided one of its rounds, so that it is in no head-to-head."""
    return not match.is_playing and Match.objects.filter(_voided_legs(), pk=match.pk).exists()


def head_to_head(user: User, rival: User) -> HeadToHead:
    counted = Match.objects.between(user, rival).filter(
        ~_voided_legs(), status=Match.Status.FINISHED
    )
    totals = counted.annotate(
        senders=Sum("legs__score", filter=Q(legs__by_sender=True)),
        receivers=Sum("legs__score", filter=Q(legs__by_sender=False)),
    )
    outcomes = Counter[str](
        _outcome(senders, receivers) if sender == user.pk else _outcome(receivers, senders)
        for sender, senders, receivers in totals.values_list("sender", "senders", "receivers")
    )
    return HeadToHead(**outcomes)


@dataclass
class Side:
    score: int
    board: Board | None
    """None for a code that was never opened, or after its player has deleted their account."""

    @property
    def is_played_out(self) -> bool:
        return bool(self.board and self.board.is_played_out)


@dataclass
class Code:
    """A code that the player has finished."""

    number: int
    secret: str
    own: Side
    rival: Side | None

    @property
    def both(self) -> list[Side | None]:
        return [self.own, self.rival]


def finished_codes(match: Match, user: User) -> list[Code]:
    boards = Board.objects.filter(leg__match=match).prefetch_related("guesses").in_bulk()

    def side(leg: Leg) -> Side:
        return Side(leg.score or 0, boards.get(leg.board_id))

    return [
        Code(own.number, match.codes[own.number - 1], side(own), side(theirs) if theirs else None)
        for own, theirs in _pairs(match, user)
        if own.score is not None
    ]


@dataclass
class Judgement:
    """Each player's extra guesses, over the codes that both played to the end."""

    own: float = 0
    rival: float = 0
    is_exact: bool = True
    is_pending: bool = False

    @property
    def better(self) -> str:
        if abs(self.own - self.rival) < ALIKE_WITHIN:
            return "alike"
        return "own" if self.own < self.rival else "rival"


def judge(codes: list[Code], player: Player) -> Judgement | None:
    """A code that was given up is not judged, because fewer rows would look like better play."""
    judged = [c for c in codes if c.rival and c.own.is_played_out and c.rival.is_played_out]
    found = Judgement()
    for code in judged:
        own, rival = (_review(side, player) for side in code.both)
        if own is None or rival is None or own.cost is None or rival.cost is None:
            # One code is asked for at a time, so that a match does not fill the worker's queue.
            return Judgement(is_pending=True)
        found.own, found.rival = found.own + own.cost, found.rival + rival.cost
        found.is_exact &= own.is_exact and rival.is_exact
    return found if judged else None


def _review(side: Side | None, player: Player) -> Review | None:
    with suppress(TooFast):
        if side and side.board and isinstance(found := reviews.ask_for(side.board, player), Review):
            return found
    return None
