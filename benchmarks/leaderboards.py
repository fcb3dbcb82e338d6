"""Leaderboards and admin lists at two sizes, on a throwaway database. Takes several minutes.

Usage: .venv/bin/python -m benchmarks.leaderboards [members at the smaller size]
"""

import sys

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.site import throwaway_home
from benchmarks.timing import seconds
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor

ADMIN_LISTS = ["accounts/user", "games/result", "social/report", "social/room"]
ROUNDS = 10


def measure(members: int) -> dict[str, float]:
    from accounts.models import User  # Models need the settings, which need the services.
    from games.boards.models import Result
    from leaderboards.models import Change, Entry
    from leaderboards.tables import computing

    def settle() -> None:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")

    call_command("demo", members=members, rounds=ROUNDS, no_rows=True)
    settle()
    figures = {"full rebuild, s": seconds(computing.rebuild_all, 3)}
    settle()

    client = Client(headers={"Host": "localhost"})

    def fetch(path: str) -> None:
        if (status := client.get(path).status_code) != 200:
            sys.exit(f"{path} answered {status}")

    ranked = Result.objects.filter(ranked=True, player__user__isnull=False)
    results = list(ranked.order_by("?")[:200])

    def land_a_result() -> None:
        Change.objects.create(cause=Change.Cause.RESULT, result=results.pop())
        computing.apply_changes()

    figures["one result reaches its tables, ms"] = 1000 * seconds(land_a_result, 150)

    table = Entry.objects.filter(leaderboard="best:easy")
    client.force_login(table.earliest("value").user)
    for name, page in ("first", 1), ("middle", table.count() // 50):
        path = f"/api/leaderboards/best?page={page}"
        figures[f"{name} page with own rank, ms"] = 1000 * seconds(lambda p=path: fetch(p), 400)

    client.force_login(User.objects.create_superuser(f"host{members}"))
    fetch("/admin/")
    for name in ADMIN_LISTS:
        with CaptureQueriesContext(connection) as queries:
            fetch(f"/admin/{name}/")
            figures[f"queries for the list of {name}"] = len(queries)
    return figures


def main() -> None:
    members = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    with throwaway_home() as home, Supervisor(home) as parent:
        start_services(home, parent)
        django.setup()
        call_command("prepare")
        small, large = measure(members), measure(10 * members)
    print(f"{'results':40}{members * ROUNDS:>10}{10 * members * ROUNDS:>10}{'ratio':>8}")
    for name in small:
        print(f"{name:40}{small[name]:10.2f}{large[name]:10.2f}{large[name] / small[name]:8.2f}")


if __name__ == "__main__":
    main()
