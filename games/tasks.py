from datetime import timedelta

from celery import shared_task

from common.jobs import scheduled
from games.daily import dailies
from games.engine.rules import Clue, Variant
from games.review import hints, reviews, what_if


@scheduled(minutes=30)
def roll_daily_codes() -> None:
    dailies.roll_codes()


@scheduled(minutes=5)
def settle_overdue_dailies() -> None:
    dailies.settle_overdue()


@shared_task
def review_board(board_id: str) -> None:
    reviews.compute_if_missing(board_id)


@scheduled(minutes=1)
def review_recent_rounds() -> None:
    reviews.catch_up()


@scheduled(minutes=10)
def review_older_rounds() -> None:
    """Renews reviews from an earlier engine. It runs seldom, since it scans a year of results."""
    reviews.catch_up(within=timedelta(days=365))


@shared_task
def find_hint(
    pegs: int, rows: list[tuple[str, tuple[int, int]]], colours: int, repeats: bool
) -> None:
    hints.find_and_keep(
        Variant(pegs, colours, repeats), [(guess, Clue(*clue)) for guess, clue in rows]
    )


@shared_task
def judge_guess(level: str, rows: list[tuple[str, tuple[int, int]]], code: str) -> None:
    what_if.judge_and_keep(level, [(guess, Clue(*clue)) for guess, clue in rows], code)
