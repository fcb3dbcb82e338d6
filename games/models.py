"""Django looks for an app's models here. Each is defined in its feature's folder."""

from games.boards.models import Board, Guess, Handover, Result
from games.daily.models import DailyCode
from games.lessons.models import FinishedLesson
from games.puzzles.models import Ladder, Puzzle, Rush
from games.review.models import Review
from games.stats.models import Subtotal

__all__ = [
    "Board",
    "DailyCode",
    "FinishedLesson",
    "Guess",
    "Handover",
    "Ladder",
    "Puzzle",
    "Result",
    "Review",
    "Rush",
    "Subtotal",
]
