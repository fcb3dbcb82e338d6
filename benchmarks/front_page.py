"""The admin's front page at two sizes, on a throwaway database. Takes several minutes.

Usage: .venv/bin/python -m benchmarks.front_page [members at the smaller size]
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

ROUNDS = 10


def measure(members: int) -> dict[str, float]:
    from accounts.models import User  # Models need the settings, which need the services.
    from moderation import tallies
    from moderation.models import Report

    call_command("demo", members=members, rounds=ROUNDS, no_rows=True)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_superuser(f"host{members}"))

    def fetch(path: str) -> None:
        if (status := client.get(path).status_code) != 200:
            sys.exit(f"{path} answered {status}")

    figures = {}
    report = f"/admin/social/report/{Report.objects.earliest('pk').pk}/change/"
    for name, path in ("front page", "/admin/"), ("a report's page", report):
        fetch(path)
        figures[f"{name}, ms"] = 1000 * seconds(lambda p=path: fetch(p), 100)
        with CaptureQueriesContext(connection) as queries:
            fetch(path)
            figures[f"{name}, queries"] = len(queries)
    figures["the counting job, ms"] = 1000 * seconds(tallies.count, 3)
    return figures


def main() -> None:
    members = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    with throwaway_home() as home, Supervisor(home) as parent:
        start_services(home, parent)
        django.setup()
        call_command("prepare")
        small, large = measure(members), measure(10 * members)
    print(f"{'results':30}{members * ROUNDS:>10}{10 * members * ROUNDS:>10}{'ratio':>8}")
    for name in small:
        print(f"{name:30}{small[name]:10.2f}{large[name]:10.2f}{large[name] / small[name]:8.2f}")


if __name__ == "__main__":
    main()
