"""The bots' names and ratings. Every name says that it is a bot."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from common.text import Text


@dataclass(frozen=True)
class Bot:
    level: int
    name: Text
    emoji: str
    thinking: Text
    rating: int
    """This is measured by `python -m benchmarks.ratings`."""

    @property
    def picture(self) -> str:
        return f"games/bots/{self.level}.svg"


BOTS = {
    bot.level: bot
    for bot in [
        Bot(1, _("Goldfish bot"), "🐟", _("Remembers only the last clue."), 774),
        Bot(2, _("Rabbit bot"), "🐰", _("Remembers the last two clues."), 1000),
        Bot(3, _("Fox bot"), "🦊", _("Remembers the last three clues."), 1162),
        Bot(
            4,
            _("Elephant bot"),
            "🐘",
            _("Never forgets a clue: every guess could be the code."),
            1218,
        ),
        Bot(
            5,
            _("Owl bot"),
            "🦉",
            _("Looks ahead, and plays the best guess that it can find."),
            1270,
        ),
    ]
}


def nearest_to(rating: float) -> Bot:
    return min(BOTS.values(), key=lambda bot: abs(bot.rating - rating))
