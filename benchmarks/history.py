"""What every page costs a member with a short history, and one with a hundred times as much.

A figure is the median time of a request, so it includes Postgres's share.

Usage: .venv/bin/python -m benchmarks.history [rounds in the longer history]
"""

import sys
from typing import Any

import django
from django.core.management import call_command
from django.db import connection
from django.test.utils import override_settings

from benchmarks.site import throwaway_home
from benchmarks.timing import seconds
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor

SHOWN, TURNS = 12, 7
OTHER_MEMBERS = 2000
# The download is the whole history, so it has a benchmark of its own.
LEFT_OUT = ["/accounts/export/"]


def give_history(player: Any, rounds: int) -> None:
    from hosting.demo import members  # Models need the settings, which need the services.

    members.add_rounds([player], rounds, with_rows=True, with_dailies=False)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def every_page(owner: Any, friend: Any) -> dict[str, tuple[Any, str]]:
    """Who asks for each page, and its path. The access test keeps its table complete."""
    from tests.test_access import TABLE, things_of

    things = things_of(owner, friend)
    paths = [path for method, path, *_ in TABLE if method == "get" and path not in LEFT_OUT]
    return {path: (owner, path.format(**things)) for path in paths} | {
        "Their profile, to a friend": (friend, "/players/owner/"),
        "The news of a win": (owner, f"/stats/rounds/{owner.win('daily', 3)['id']}/records/"),
    }


def compare_pages(rounds: int) -> None:
    from tests.helpers import befriend, member

    call_command("demo", members=OTHER_MEMBERS, rounds=10, no_rows=True)
    owner, friend = member("owner"), member("friend")
    befriend(owner, friend)
    pages, sides = every_page(owner, friend), []
    for more in rounds // 100, rounds - rounds // 100:
        give_history(owner.user.player, more)
        sides.append(
            {name: seconds(lambda p=page: p[0].get(p[1]), TURNS) for name, page in pages.items()}
        )
    short, long = sides
    print(f"{len(short)} pages. Those that grew most, in ms:")
    for name in sorted(short, key=lambda name: short[name] / long[name])[:SHOWN]:
        ratio = long[name] / short[name]
        print(f"{1000 * short[name]:8.1f}{1000 * long[name]:8.1f}{ratio:7.2f}  {name}")
    merge_and_delete(owner.user.player, friend.user)


def merge_and_delete(veteran: Any, member: Any) -> None:
    """Times what a request does, and then what it leaves to the job."""
    from accounts import lifecycle
    from accounts.models import Player
    from accounts.models.players import guest_expiry

    Player.objects.filter(pk=veteran.pk).update(user=None, guest_expires_at=guest_expiry())
    for name, request in {
        "Merging": lambda: lifecycle.merge(veteran, member.player),
        "Deleting": lambda: lifecycle.delete_account(member),
    }.items():
        print(
            f"{name}: {seconds(request):.1f} s, then {seconds(lifecycle.purge_idle_guests):.0f} s"
        )


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 50_000
    with throwaway_home() as home, Supervisor(home) as parent:
        start_services(home, parent)
        django.setup()
        call_command("prepare")
        with override_settings(ALLOWED_HOSTS=["testserver"]):
            compare_pages(rounds)


if __name__ == "__main__":
    main()
