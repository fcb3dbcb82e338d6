"""A full game night against a throwaway `manage.py up`: every player has a socket, and guesses
every five seconds. Rate limits are on, and all share one address. Takes two minutes.

Usage: .venv/bin/python -m benchmarks.game_night [--players N] [--rounds N]
"""

import argparse
import json
import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import django
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from benchmarks.play import ms, p95
from benchmarks.players import Answer, Json, Player
from benchmarks.site import running_site, throwaway_home

EVERY_SECONDS = 5
COUNTDOWN_SECONDS = 3.1

Row = tuple[int, int, int]
"""Identifies a guess by its round, seat and turn."""


def open_room(port: int, count: int) -> tuple[Player, Json, list[Player]]:
    screen, players = Player(port), [Player(port) for _ in range(count)]
    room = screen.post("/rooms", kind="party", rounds=5, host_plays=False).json
    for player in players:
        _ = player.post(f"/rooms/{room['id']}/join").json
    return screen, room, players


def collect(socket: ClientConnection) -> list[tuple[float, str]]:
    """Records each frame with its arrival time. Parsing them now would delay the next."""
    frames = []
    with suppress(ConnectionClosed):
        for frame in socket:
            frames.append((time.perf_counter(), str(frame)))
    return frames


def play_round(player: Player, room: Json) -> dict[Row, Answer]:
    time.sleep(random.uniform(0, EVERY_SECONDS / 2))
    seen = player.request("GET", f"/api/rooms/{room['id']}").json
    seat = next(each["seat"] for each in seen["players"] if each["you"])
    board, answers = seen["board"], {}
    time.sleep(COUNTDOWN_SECONDS + random.uniform(0, EVERY_SECONDS))
    while board["status"] == "playing":
        answer = player.guess(board)
        board = answer.json
        answers[seen["round"], seat, len(board["rows"])] = answer
        time.sleep(max(0, EVERY_SECONDS - answer.seconds))
    return answers


def first_shown(frames: list[tuple[float, str]]) -> dict[Row, float]:
    shown: dict[Row, float] = {}
    for heard_at, frame in frames:
        if room := json.loads(frame).get("room"):
            for player in room["players"]:
                for turn in range(1, len(player["clues"]) + 1):
                    shown.setdefault((room["round"], player["seat"], turn), heard_at)
    return shown


def time_a_night(port: int, count: int, rounds: int) -> None:
    screen, room, players = open_room(port, count)
    answers: dict[Row, Answer] = {}
    with ThreadPoolExecutor(2 * count + 1) as threads, ExitStack() as sockets:
        heard = [
            threads.submit(collect, sockets.enter_context(connect(**each.socket_options(room))))
            for each in (screen, *players)
        ]
        for order in ["start", *["next"] * (rounds - 1)]:
            _ = screen.post(f"/rooms/{room['id']}/{order}").json
            for played in threads.map(play_round, players, [room] * count):
                answers |= played
    shown = first_shown(heard[0].result())
    own = p95([answer.seconds for answer in answers.values()])
    on_screen = p95([shown[row] - answer.sent_at for row, answer in answers.items()])
    statuses = dict(Counter(answer.status for answer in answers.values()))
    print(f"{count} players, {len(answers)} guesses, statuses {statuses}")
    print(f"At p95: answered in {ms(own)}, on the big screen in {ms(on_screen)}")
    print(f"  {on_screen / own:.2f} times")
    sent = [sum(len(frame) for _, frame in each.result()) / rounds / 1000 for each in heard]
    print(f"KB a round: {sent[0]:.0f} to the screen, {max(sent[1:]):.0f} at most to a phone")


def count_queries(port: int, count: int) -> int:
    screen, room, (player, *_) = open_room(port, count)
    screen.post(f"/rooms/{room['id']}/start")
    time.sleep(COUNTDOWN_SECONDS)
    board = player.request("GET", f"/api/rooms/{room['id']}").json["board"]
    client = Client(headers={"Host": "localhost", "Cookie": player.cookie})
    with CaptureQueriesContext(connection) as queries:
        guess = {"turn": 1, "code": "1111"}
        client.post(f"/api/boards/{board['id']}/guesses", guess, content_type="application/json")
        return len(queries)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--players", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 6))
    options = parser.parse_args()
    with throwaway_home():
        os.environ["CODEBREAKER_RATE_LIMITS"] = "on"
        with running_site() as port:
            django.setup()
            time.sleep(5)  # Every job runs once at the start.
            time_a_night(port, options.players, options.rounds)
            for count in 2, options.players:
                print(f"Queries for a guess among {count}: {count_queries(port, count)}")


if __name__ == "__main__":
    main()
