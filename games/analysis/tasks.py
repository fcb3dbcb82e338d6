from datetime import timedelta

from celery import shared_task

from common.jobs import scheduled
from games.analysis import hints
from games.analysis import service as reviews
from games.rules import Clue, Variant


@shared_task(name="games.tasks.review_board")
def review_board(board_id: str) -> None:
    reviews.compute_if_missing(board_id)


@scheduled("games.tasks.review_recent_rounds", minutes=1)
def review_recent_rounds() -> None:
    reviews.catch_up()


@scheduled("games.tasks.review_older_rounds", minutes=10)
def review_older_rounds() -> None:
    """Those of an earlier engine. Seldom, because it looks through a year of results."""
    reviews.catch_up(within=timedelta(days=365))


@shared_task(name="games.tasks.find_hint")
def find_hint(
    pegs: int, rows: list[tuple[str, tuple[int, int]]], colours: int = 6, repeats: bool = True
) -> None:
    hints.find_and_keep(
        Variant(pegs, colours, repeats), [(guess, Clue(*clue)) for guess, clue in rows]
    )
