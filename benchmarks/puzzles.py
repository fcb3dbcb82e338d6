"""How long a new puzzle and its first hint take, against an empty view.

Usage: .venv/bin/python -m benchmarks.puzzles
"""

from benchmarks.play import EMPTY_VIEW, ms, p95
from benchmarks.players import Player
from benchmarks.site import running_site, throwaway_home
from games.engine.rules import Clue, Variant
from games.engine.solver.position import Position
from games.puzzles.generator import GRADES

PUZZLES = 100


def measure(player: Player, grade: int) -> None:
    stranger = Player(player.port)
    served, hinted, empty = [], [], []
    for _ in range(PUZZLES):
        answer = player.post("/puzzles", grade=grade)
        puzzle = answer.json
        served.append(answer.seconds)
        empty.append(stranger.request("GET", EMPTY_VIEW).seconds)
        hinted.append(player.post(f"/puzzles/{puzzle['id']}/hint").seconds)
        rows = [(row["code"], Clue(row["exact"], row["misplaced"])) for row in puzzle["rows"]]
        (code,) = Position.on(Variant(puzzle["pegs"], puzzle["colours"]), rows).codes()
        player.post(f"/puzzles/{puzzle['id']}/answers", code=code)
    print(
        f"Grade {grade}, p95: {ms(p95(served))}, {p95(served) / p95(empty):.1f} times an empty"
        f" view's {ms(p95(empty))}. Its first hint: {ms(p95(hinted))}"
    )


def main() -> None:
    with throwaway_home(), running_site() as port:
        player = Player(port)
        for grade in GRADES:
            measure(player, grade)


if __name__ == "__main__":
    main()
