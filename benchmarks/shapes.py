"""What a visitor who cycles through every custom board costs the web process.

Usage: .venv/bin/python -m benchmarks.shapes
"""

import psutil

from benchmarks.play import ms
from benchmarks.players import Player
from benchmarks.site import running_site, throwaway_home
from games.boards.levels import fields_of
from games.engine import rules
from games.review.search_limits import is_within_reach
from hosting.local.supervisor import RECORD

CYCLES = 8


def visit(player: Player, level: rules.Level) -> float:
    """Plays, asks the coach and starts the best bot. Returns the bot's time in seconds."""
    shape = fields_of(level)
    board = f"/boards/{player.post('/boards', mode='unlimited', **shape).json['id']}"
    player.post(f"{board}/guesses", turn=1, code=level.random_code())
    player.post(f"{board}/nudge")
    player.post(f"{board}/give-up")
    player.request("GET", f"/api{board}/review")
    race = player.post("/rooms", kind="race", bot=5, **shape)
    assert (race.status == 200) == is_within_reach(level.variant)
    return race.seconds


def main() -> None:
    with throwaway_home() as home, running_site("--web=1") as port:
        web, player = psutil.Process(home.read(RECORD)["web"]["pid"]), Player(port)
        visit(player, rules.EASY)
        before = web.memory_info().rss
        for cycle in range(1, CYCLES + 1):
            seconds, name = max(
                (visit(player, level), name) for name, level in rules.CUSTOM.items()
            )
            memory = web.memory_info().rss
            print(
                f"Cycle {cycle}: {memory / before:.2f} times {before / 1e6:.0f} MB."
                f" The slowest bot to start: {ms(seconds)}, on {name}"
            )


if __name__ == "__main__":
    main()
