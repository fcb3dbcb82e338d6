from celery import shared_task

from games import daily, hints, reviews
from games.rules import Clue, Variant


@shared_task
def roll_daily_codes() -> None:
    daily.roll_codes()


@shared_task
def settle_overdue_dailies() -> None:
    daily.settle_overdue()


@shared_task
def review_board(board_id: str) -> None:
    reviews.compute_if_missing(board_id)


@shared_task
def review_recent_rounds() -> None:
    reviews.catch_up()


@shared_task
def find_hint(
    pegs: int, rows: list[tuple[str, tuple[int, int]]], colours: int = 6, repeats: bool = True
) -> None:
    hints.find_and_keep(
        Variant(pegs, colours, repeats), [(guess, Clue(*clue)) for guess, clue in rows]
    )
