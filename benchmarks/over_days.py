"""What waiting things cost Play and the inbox, and what reminding costs. Takes some minutes.

Usage: .venv/bin/python -m benchmarks.over_days [players to remind at the larger size]
"""

import sys
import time
import tracemalloc
from datetime import timedelta
from itertools import count
from typing import Any

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.site import throwaway_home
from benchmarks.timing import seconds
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor

PAGES = {"Play": "/games/", "the inbox": "/inbox/", "GET /waiting": "/api/waiting"}
numbers = count()


def new_players(how_many: int) -> list[Any]:
    from accounts.models import Player, User  # Models need the settings, which need the services.

    names = [f"player{next(numbers)}" for _ in range(how_many)]
    users = User.objects.bulk_create(User(username=name, skeleton=name) for name in names)
    return Player.objects.bulk_create(Player(user=user) for user in users)


def leave_waiting(player: Any, what: str) -> None:
    from accounts.models import Friendship
    from games.engine.rules import EASY
    from social.challenges import challenges
    from social.matches import matches
    from social.rooms import rooms
    from social.shared_boards.kind import SharedBoardKind
    from social.shared_boards.schemas import SharedBoardOptions

    [friend] = new_players(1)
    Friendship.objects.create(sender=friend.user, receiver=player.user, accepted_at=timezone.now())
    if what == "board":
        options = SharedBoardOptions(pace="days", style="turns")
        rooms.join(rooms.create(player, SharedBoardKind(), EASY, options).room_id, friend)
    elif what == "match":
        matches.create(friend.user, player.user, EASY, 3)
    else:
        challenges.send(challenges.create(friend, "1122", EASY).pk, friend, player.user)


def measure_pages(things: list[str]) -> dict[str, float]:
    [player] = new_players(1)
    for what in things:
        leave_waiting(player, what)
    client = Client(headers={"Host": "localhost"})
    client.force_login(player.user)
    if len(client.get("/api/waiting").json()["items"]) != len(things):
        sys.exit("Not everything is waiting.")
    figures = {}
    for name, path in PAGES.items():
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            if (status := client.get(path).status_code) != 200:
                sys.exit(f"{path} answered {status}")
            figures[f"{name}, queries"] = float(len(queries))
        figures[f"{name}, ms"] = 1000 * seconds(lambda p=path: client.get(p), 30)
    return figures


def open_boards_to_remind(how_many: int) -> None:
    """Each has two players, and a turn of which four fifths have gone."""
    from games.boards.models import Board
    from social.models import Room, Seat, Teamwork

    now, hosts, visitors = timezone.now(), new_players(how_many), new_players(how_many)
    same = {"kind": "coop", "difficulty": "easy", "status": "playing", "pace": "days"}
    rooms = Room.objects.bulk_create(
        Room(code=f"{next(numbers):06}", starts_at=now, due_at=now, **same) for _ in hosts
    )
    boards = Board.objects.bulk_create(
        Board(mode="coop", difficulty="easy", secret="1234") for _ in rooms
    )
    holders, _others = (
        Seat.objects.bulk_create(
            Seat(room=room, board=board, player=player, host=players is hosts)
            for room, board, player in zip(rooms, boards, players, strict=True)
        )
        for players in (hosts, visitors)
    )
    Teamwork.objects.bulk_create(
        Teamwork(
            room=seat.room,
            style="turns",
            turn=seat,
            step=f"{seat.board_id} 0 turns {seat.pk} ",
            turn_ends_at=now + timedelta(hours=14),
        )
        for seat in holders
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def measure_reminding(players: int) -> dict[str, float]:
    from accounts.models import Notice
    from social.models import Room
    from social.rooms import upkeep

    reminders = Notice.objects.filter(kind="turn_ending")
    before = reminders.count()
    open_boards_to_remind(players)
    # Tracing is slow, so it covers one run of the job, when the most boards are due.
    tracemalloc.start()
    upkeep.settle_over_days()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    due = Room.objects.filter(due_at__lte=timezone.now())
    left, began = due.count(), time.perf_counter()
    while due.exists():
        upkeep.settle_over_days()
    each = (time.perf_counter() - began) / left
    if reminders.count() - before != players:
        sys.exit("Not everybody was reminded once.")
    return {"ms for each player": 1000 * each, "a run's peak memory, MB": peak / 1e6}


def show(
    title: str, sizes: tuple[int, int], small: dict[str, float], large: dict[str, float]
) -> None:
    print(f"{title:30}{sizes[0]:>10}{sizes[1]:>10}{'ratio':>8}")
    for name in small:
        print(f"{name:30}{small[name]:10.2f}{large[name]:10.2f}{large[name] / small[name]:8.2f}")


def main() -> None:
    players = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    with throwaway_home() as home, Supervisor(home) as parent:
        start_services(home, parent)
        django.setup()
        call_command("prepare")
        with override_settings(RATE_LIMITS=False):
            one, many = measure_pages(["board"]), measure_pages(["board", "match", "code"] * 10)
        show("things waiting", (1, 30), one, many)
        few, crowd = measure_reminding(players // 10), measure_reminding(players)
        show("players reminded", (players // 10, players), few, crowd)


if __name__ == "__main__":
    main()
