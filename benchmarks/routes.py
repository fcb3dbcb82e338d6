"""The most CPU that one request to each route costs the web process, against a guess.

Every route is asked by a member with a long history, from the table that the access test holds
complete. Those whose cost follows the board are then asked on every shape, after awkward rows.

Usage: .venv/bin/python -m benchmarks.routes [rounds of history]
"""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import Any, NamedTuple

import django
from django.core.management import call_command
from django.db import transaction
from django.test.utils import override_settings
from django.urls import resolve

from benchmarks.site import throwaway_home
from games.engine import rules
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor

SHOWN = 20


class Cost(NamedTuple):
    seconds: float
    again: float
    """The seconds for the same request repeated, when caches are warm."""
    case: str


class Meter:
    def __init__(self) -> None:
        self.costs: dict[str, list[Cost]] = defaultdict(list)

    def ask(self, person: Any, method: str, path: str, body: Any = None, case: str = "") -> None:
        """Times a request twice, and rolls back whatever it changes."""
        options = {"content_type": "application/json"} if path.startswith("/api") else {}
        times = []
        for _ in range(2):
            with transaction.atomic():
                request, start = getattr(person.twin(), method), time.thread_time()
                request(path, body, **options).getvalue()
                times.append(time.thread_time() - start)
                transaction.set_rollback(True)
        route = f"{method.upper()} /{resolve(path.partition('?')[0]).route}"
        self.costs[route].append(Cost(times[0], times[1], case))


def every_route(meter: Meter, rounds: int) -> None:
    from accounts.models import User  # Models need the settings, which need the services.
    from tests.helpers import befriend, member
    from tests.test_access import TABLE, things_of

    owner, friend = member("owner"), member("friend")
    befriend(owner, friend)
    call_command("demo", members=100, rounds=10)
    call_command("demo", members=101, rounds=rounds)
    veteran = User.objects.latest("pk").player
    veteran.boards.exclude(mode="daily").update(player=owner.user.player)
    veteran.results.exclude(mode="daily").update(player=owner.user.player)
    things = things_of(owner, friend)
    for each in Meter(), meter:  # The first pass loads the modules and templates.
        for method, path, body, _ in TABLE:
            each.ask(owner, method, path.format(**things), body)


def awkward_rounds(variant: rules.Variant, dice: Random) -> Iterator[tuple[str, list[str]]]:
    """Secrets with rows that tell little, and so leave the most to work out."""
    for colours in 2, variant.colours:
        codes = [
            "".join(
                dice.choices(dice.sample(variant.digits, colours), k=variant.pegs)
                if variant.repeats
                else dice.sample(variant.digits, variant.pegs)
            )
            for _ in range(variant.max_guesses)
        ]
        yield codes[0], [code for code in codes if code != codes[0]]


def every_shape(meter: Meter) -> None:
    from games.boards.levels import fields_of
    from games.boards.models import Board
    from games.review import reviews
    from games.review.search_limits import is_within_reach
    from tests.helpers import Person

    dice = Random(1)
    for name, level in rules.LEVELS.items():
        shape = fields_of(level)
        for secret, guesses in awkward_rounds(level.variant, dice):
            guest = Person()
            board = guest.send("/boards", {"mode": "unlimited", **shape}).json()
            Board.objects.filter(pk=board["id"]).update(secret=secret)
            api, page = f"/api/boards/{board['id']}", f"/stats/rounds/{board['id']}/"
            for turn, code in enumerate(guesses):
                if turn in (0, 1, 3):
                    meter.ask(guest, "post", f"{api}/hint", case=name)
                    meter.ask(guest, "post", f"{api}/nudge", case=name)
                meter.ask(guest, "post", f"{api}/guesses", {"turn": turn + 1, "code": code}, name)
                board = guest.play(board, code)
            guest.give_up(board)
            meter.ask(guest, "get", f"{api}/review", case=name)
            if is_within_reach(level.variant):
                reviews.ensure_review(Board.objects.get(pk=board["id"]))
            meter.ask(guest, "get", page, case=name)
            meter.ask(guest, "post", f"{api}/retry", {"turn": 2}, name)
            meter.ask(guest, "post", "/api/puzzles", {"kind": "own"}, name)
            meter.ask(guest, "post", "/api/rooms", {"kind": "race", "bot": 5, **shape}, name)
        night = (host := Person()).send("/rooms", {"kind": "party", **shape}).json()
        for person, order in (Person(), "join"), (host, "start"), (host, "end-round"):
            person.act(night, order)
        meter.ask(host, "get", f"/game-night/{night['id']}/rounds/1/working/", case=name)
    for _ in range(20):
        puzzle = (guest := Person()).send("/puzzles", {"grade": 5}).json()
        meter.ask(guest, "post", f"/api/puzzles/{puzzle['id']}/hint", case="grade 5")


def report(meter: Meter) -> None:
    guesses = next(costs for route, costs in meter.costs.items() if route.endswith("/guesses"))
    guess = median(cost.seconds for cost in guesses)
    print(f"{len(meter.costs)} routes. A guess: {1000 * guess:.1f} ms. The dearest, in guesses:")
    print(f"{'first':>7}{'again':>7}")
    for route, costs in sorted(meter.costs.items(), key=lambda item: max(item[1]))[::-1][:SHOWN]:
        worst = max(costs)
        print(f"{worst.seconds / guess:7.1f}{worst.again / guess:7.1f}  {route} {worst.case}")


def main() -> None:
    with throwaway_home() as home, Supervisor(home) as parent:
        start_services(home, parent)
        django.setup()
        call_command("prepare")
        from games.review import worker_answers

        worker_answers.PATIENCE_SECONDS = 0  # There is no worker to wait for.
        with override_settings(ALLOWED_HOSTS=["testserver"]):
            every_route(meter := Meter(), int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
            every_shape(meter)
        report(meter)


if __name__ == "__main__":
    main()
