from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts.api_auth import answers
from accounts.players import current_player, ensure_player
from games import play, rounds, rules
from games.schemas import BoardOut, DifficultyName, GuessIn, NewBoardIn, SoloMode
from games.stats import Stats, stats_of
from games.table import Table, lay_table

router = Router(tags=["games"])


@router.post("/boards", response=answers(BoardOut))
def open_board(request: HttpRequest, body: NewBoardIn) -> BoardOut:
    """Today's daily, or the open Unlimited round, or a new one."""
    player = ensure_player(request)
    if body.mode == "daily":
        return BoardOut.of(rounds.start_daily(player))
    return BoardOut.of(
        rounds.start_unlimited(player, rules.DIFFICULTIES[body.difficulty or "easy"])
    )


@router.get("/boards/{board_id}", response=answers(BoardOut))
def read_board(request: HttpRequest, board_id: UUID) -> BoardOut:
    return BoardOut.of(play.find_board(board_id, current_player(request)))


@router.post("/boards/{board_id}/guesses", response=answers(BoardOut))
def guess(request: HttpRequest, board_id: UUID, body: GuessIn) -> BoardOut:
    """Sending a stored guess again is harmless. A 409 carries the current `board`."""
    return BoardOut.of(play.submit_guess(board_id, current_player(request), body.turn, body.code))


@router.post("/boards/{board_id}/give-up", response=answers(BoardOut))
def give_up(request: HttpRequest, board_id: UUID) -> BoardOut:
    return BoardOut.of(play.give_up(board_id, current_player(request)))


@router.get("/table", response=answers(Table))
def read_table(
    request: HttpRequest,
    mode: SoloMode,
    difficulty: DifficultyName = "easy",
    round: UUID | None = None,
) -> Table:
    """The caller's current round, if there is one, and the server's clock."""
    return lay_table(current_player(request), mode, rules.DIFFICULTIES[difficulty], round)


@router.get("/stats", response=answers(Stats))
def read_stats(request: HttpRequest) -> Stats:
    return stats_of(current_player(request))
