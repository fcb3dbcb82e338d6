"""What a club's page and a teacher's grid cost, by their size and by the rounds on the site.

Usage: .venv/bin/python -m benchmarks.clubs
"""

import sys
from datetime import timedelta
from typing import Any

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.over_days import new_players, show
from benchmarks.site import throwaway_home
from benchmarks.timing import seconds
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor

OTHERS = 1000
ROUNDS_EACH = 10


def play_today(player: Any) -> None:
    from games.daily import dailies  # Models need the settings, which need the services.
    from hosting.demo.together import play_out

    play_out(dailies.start_daily(player))


def pages_for(size: int) -> dict[str, tuple[Any, str]]:
    """Makes a club and a class of this size, in which everybody has played."""
    from accounts.models import Player
    from games import days
    from hosting.demo.together import play_out
    from social.classes import pupils, work
    from social.clubs import clubs

    owner, *others = new_players(size)
    club = clubs.create(owner.user, "club", "A club")
    for player in owner, *others:
        clubs.join(player.user, club.join_code or "")
        play_today(player)
    school, due = clubs.create(owner.user, "class", "A class"), days.today() + timedelta(days=7)
    everyone = pupils.add(school.pk, owner.user, [f"Child {n}" for n in range(size)], "en")
    code = work.set_work(school.pk, owner.user, "code", due, difficulty="easy")
    work.set_work(school.pk, owner.user, "daily", days.today())
    work.set_work(school.pk, owner.user, "lessons", due, lessons=["dots"])
    work.set_work(school.pk, owner.user, "puzzles", due, puzzles=5, grade=1)
    for player in Player.objects.filter(user__in=everyone):
        play_out(work.open_board(code.pk, player))
        play_today(player)
    return {
        "the club's page": (owner.user, club.get_absolute_url()),
        "the teacher's grid": (owner.user, school.get_absolute_url()),
    }


def measure(pages: dict[str, tuple[Any, str]]) -> dict[str, float]:
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    figures = {}
    for name, (user, path) in pages.items():
        client = Client(headers={"Host": "localhost"})
        client.force_login(user)
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            if (status := client.get(path).status_code) != 200:
                sys.exit(f"{path} answered {status}")
            figures[f"{name}, queries"] = float(len(queries))
        figures[f"{name}, ms"] = 1000 * seconds(lambda c=client, p=path: c.get(p), 20)
    return figures


def main() -> None:
    with throwaway_home() as home, Supervisor(home) as parent:
        start_services(home, parent)
        django.setup()
        call_command("prepare")
        from games.boards.models import Result

        small, large = pages_for(10), pages_for(100)
        call_command("demo", members=OTHERS, rounds=ROUNDS_EACH, no_rows=True)
        show("members", (10, 100), measure(small), before := measure(large))
        rounds = Result.objects.count()
        call_command("demo", members=11 * OTHERS, rounds=ROUNDS_EACH, no_rows=True)
        show("rounds on the site", (rounds, Result.objects.count()), before, measure(large))


if __name__ == "__main__":
    main()
