from celery import shared_task

from common.jobs import scheduled
from games import daily, hints, reviews
from games.rules import Clue, Variant


@scheduled("games.tasks.roll_daily_codes", minutes=30)
def roll_daily_codes() -> None:
    daily.roll_codes()


@scheduled("games.tasks.settle_overdue_dailies", minutes=5)
def settle_overdue_dailies() -> None:
    daily.settle_overdue()


@shared_task(name="games.tasks.review_board")
def review_board(board_id: str) -> None:
    reviews.compute_if_missing(board_id)


@scheduled("games.tasks.review_recent_rounds", minutes=1)
def review_recent_rounds() -> None:
    reviews.catch_up()


@shared_task(name="games.tasks.find_hint")
def find_hint(
    pegs: int, rows: list[tuple[str, tuple[int, int]]], colours: int = 6, repeats: bool = True
) -> None:
    hints.find_and_keep(
        Variant(pegs, colours, repeats), [(guess, Clue(*clue)) for guess, clue in rows]
    )
