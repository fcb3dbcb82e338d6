"""Two real web processes, and two hundred threads."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import httpx
import pytest
from django.conf import settings
from django.contrib import auth

from accounts.models import Block, Player, User
from games.boards.models import Board
from leaderboards.models import RatedRace, Rating
from social.rooms.models import Room, Seat
from tests.helpers import Server, ist

PEOPLE, TOKEN = 200, "t" * 32


def headers_for(user):
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return {"Cookie": f"sessionid={session.session_key}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}


@pytest.fixture
def client():
    # One thread can close an idle connection just as another takes it, so none is kept.
    limits = httpx.Limits(max_connections=PEOPLE)
    with httpx.Client(timeout=60, limits=limits, headers={"Connection": "close"}) as client:
        yield client


def test_200_ask_at_once_and_each_race_is_rated_once_through_a_restart(
    server, clock_file, set_clock, client
):
    users = User.objects.bulk_create(
        User(username=f"p{n}", skeleton=f"p{n}") for n in range(PEOPLE)
    )
    Player.objects.bulk_create(Player(user=user) for user in users)
    # Neighbours ask together, so these would often meet.
    blocks = {(one, other) for n, one in enumerate(users[:100]) for other in users[n + 1 : n + 6]}
    Block.objects.bulk_create(Block(blocker=one, blocked=other) for one, other in blocks)
    headers = {user: headers_for(user) for user in users}

    def call(site, user, method, path, **body):
        while True:
            answer = client.request(
                method, f"{site.url}/api{path}", headers=headers[user], json=body or None
            )
            if answer.status_code != 503:
                return answer.raise_for_status().json()

    def wait(number):
        user, sites = users[number], [server, second][:: 1 if number % 2 else -1]
        call(sites[0], user, "POST", "/pairing", difficulty="easy")
        return call(sites[1], user, "GET" if number % 5 else "DELETE", "/pairing")["status"]

    with Server(clock_file) as second, ThreadPoolExecutor(PEOPLE) as threads:
        statuses = dict(zip(users, threads.map(wait, range(PEOPLE)), strict=True))
        seats = list(Seat.objects.select_related("player__user"))
        seated = Counter(seat.player.user for seat in seats)
        pairs = [
            [seat.player.user for seat in seats if seat.room_id == room.pk]
            for room in Room.objects.all()
        ]
        assert len(pairs) > PEOPLE / 4
        assert set(seated.values()) == {1}
        assert {len(pair) for pair in pairs} == {2}
        assert not any({(one, other), (other, one)} & blocks for one, other in pairs)
        assert not any(user in seated for user, status in statuses.items() if status == "idle")

        Board.objects.update(secret="1234")
        set_clock(ist(12, 12, 3))
        Seat.objects.update(awaited=False, seen_at=ist(12, 12, 3))
        racers = [user for pair in pairs[:8] for user in pair]
        boards = {seat.player.user: seat.board_id for seat in seats}

        def win_on(site):
            return [
                threads.submit(
                    call, site, user, "POST", f"/boards/{boards[user]}/guesses", turn=1, code="1234"
                )
                for user in racers
            ]

        win_on(second)[0].result()
        second.kill()
        for retry in win_on(server) + win_on(server):
            retry.result()
    assert Counter(side.user for side in RatedRace.objects.all()) == Counter(racers)
    assert set(Rating.objects.values_list("races", flat=True)) == {1}
