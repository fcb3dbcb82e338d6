"""The two boards of a race side by side, and who played better."""

from dataclasses import dataclass
from uuid import UUID

from accounts.models import Player
from games.boards.models import Board
from games.bots import BOTS
from games.review import reviews
from games.review.models import Review
from games.review.search_limits import is_within_reach
from social.races.lineup import matchup_of
from social.rooms import rooms

ALIKE_WITHIN = 0.1


@dataclass
class Side:
    name: str
    board: Board
    review: Review | None = None


@dataclass
class Sides:
    own: Side
    rival: Side
    is_pending: bool = False

    @property
    def both(self) -> list[Side]:
        return [self.own, self.rival]

    @property
    def better(self) -> str:
        """Returns "own", "rival" or "alike", or an empty string until both are reviewed."""
        own, rival = (side.review.cost if side.review else None for side in self.both)
        if own is None or rival is None:
            return ""
        return "alike" if abs(own - rival) < ALIKE_WITHIN else "own" if own < rival else "rival"


def sides_of(room_id: UUID, player: Player | None) -> Sides | None:
    """Returns None until both boards are over, since either's rows would help the other."""
    seat = rooms.find_seat(room_id, player)
    if seat.room.kind != "race":
        return None
    matchup = matchup_of(seat.room)
    rivals = [
        Side(other.name, other.board)
        for other in seat.room.everyone
        if other != seat and other.board
    ]
    if matchup.bot and matchup.bots_board:
        rivals = [Side(str(BOTS[matchup.bot].name), matchup.bots_board)]
    if not (seat.board and rivals):
        return None
    sides = Sides(Side(seat.name, seat.board), rivals[0])
    if not all(side.board.is_over for side in sides.both) or not any(
        side.board.rows for side in sides.both
    ):
        return None
    # A board that was given up is not judged, because fewer rows would look like better play.
    if all(side.board.is_played_out for side in sides.both) and is_within_reach(seat.board.variant):
        for side in sides.both:
            review = reviews.ask_for(side.board, player)
            side.review = review if isinstance(review, Review) else None
            sides.is_pending |= side.review is None
    return sides
