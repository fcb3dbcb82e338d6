"""Real games over HTTP and sockets, against a throwaway `manage.py up`.

Usage: .venv/bin/python -m benchmarks.play [--guesses N]
"""

import argparse
import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from statistics import median, quantiles

import django
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from websockets.sync.client import ClientConnection, connect

from benchmarks.load import solo_guesses
from benchmarks.players import Json, Player
from benchmarks.site import running_site, throwaway_home

EMPTY_VIEW = "/robots.txt"


def p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20)[-1]


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"


def compare_with_empty_view(label: str, player: Player, count: int) -> None:
    """Alternates guesses with a view that makes no query, so that noise affects both alike."""
    stranger = Player(player.port)
    guesses, empties = [], []
    for answer in islice(solo_guesses(player), count):
        guesses.append(answer.seconds)
        empties.append(stranger.request("GET", EMPTY_VIEW).seconds)
    guess, empty = median(guesses), median(empties)
    print(
        f"{label}'s solo guess: {ms(guess)}, {guess / empty:.2f} times an empty view's {ms(empty)}"
    )
    print(f"  p95 {ms(p95(guesses))}; queries by turn: {count_queries(player)}")


def count_queries(player: Player) -> list[int]:
    """Counts the queries of each guess on a Hard board, including BEGIN and COMMIT."""
    client = Client(headers={"Host": "localhost", "Cookie": player.cookie})
    board, counts = player.post("/boards", mode="unlimited", difficulty="hard").json, []
    while board["status"] == "playing":
        guess = {"turn": len(counts) + 1, "code": "112233"}
        with CaptureQueriesContext(connection) as queries:
            path = f"/api/boards/{board['id']}/guesses"
            board = client.post(path, guess, content_type="application/json").json()
            counts.append(len(queries))
    return counts


def when_shown(socket: ClientConnection, board_id: str, rows: int) -> float:
    while True:
        frame, heard_at = socket.recv(timeout=30), time.perf_counter()
        board = json.loads(frame).get("room", {}).get("board")
        if board and (board["id"], len(board["rows"])) == (board_id, rows):
            return heard_at


def time_shared_board(host: Player, friend: Player, count: int) -> None:
    room: Json = host.post("/rooms", kind="coop").json
    board = friend.post(f"/rooms/{room['id']}/join").json["board"]
    answered, delivered = [], []
    with (
        connect(**host.socket_options(room), max_queue=None),
        connect(**friend.socket_options(room)) as socket,
        ThreadPoolExecutor(1) as listener,
    ):
        for _ in range(count):
            if board["status"] != "playing":
                board = host.post(f"/rooms/{room['id']}/rematch").json["board"]
                when_shown(socket, board["id"], 0)
            heard = listener.submit(when_shown, socket, board["id"], len(board["rows"]) + 1)
            answer = host.guess(board)
            board = answer.json
            answered.append(answer.seconds)
            delivered.append(heard.result() - answer.sent_at)
    own, friends = p95(answered), p95(delivered)
    print(f"Room guess at p95: answered in {ms(own)}, on the friend's socket in {ms(friends)}")
    print(f"  {friends / own:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--guesses", type=int, default=600)
    options = parser.parse_args()
    with throwaway_home(), running_site() as port:
        django.setup()
        time.sleep(5)  # Every job runs once at the start.
        compare_with_empty_view("A guest", Player(port), options.guesses)
        compare_with_empty_view("A member", Player(port).sign_up("solo"), options.guesses)
        host, friend = Player(port).sign_up("hosting"), Player(port).sign_up("visiting")
        host.post("/friends", username="visiting")
        friend.post("/friends", username="hosting")
        time_shared_board(host, friend, options.guesses)


if __name__ == "__main__":
    main()
