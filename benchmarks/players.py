"""Lightweight HTTP players, so that the timings measure the site and not the client."""

import json
import secrets
import time
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from ipaddress import IPv4Address
from typing import Any
from urllib.parse import urlencode

from games.engine.rules import Clue, Variant
from games.engine.solver.position import Position

HOST = "127.0.0.1"
Json = dict[str, Any]


@dataclass
class Answer:
    status: int
    body: bytes
    sent_at: float
    seconds: float

    @property
    def json(self) -> Json:
        if self.status != 200:
            raise RuntimeError(f"The site answered {self.status}: {self.body[:200]!r}")
        return dict(json.loads(self.body))


@cache
def _fitting(pegs: int, rows: tuple[tuple[str, Clue], ...]) -> str:
    position = Position.on(Variant(pegs), rows)
    return position.space.text(position.possible[len(position) // 3])


class Player:
    def __init__(self, port: int) -> None:
        self.port = port
        self.connection = HTTPConnection(HOST, port, timeout=60)
        self.cookies = {"csrftoken": secrets.token_hex(16)}
        self.address = str(IPv4Address(secrets.randbits(32)))  # Sent as X-Forwarded-For.

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def request(self, method: str, path: str, body: str = "", kind: str = "json") -> Answer:
        headers = {
            "Cookie": self.cookie,
            "X-Forwarded-For": self.address,
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": f"application/{kind}",
        }
        start = time.perf_counter()
        self.connection.request(method, path, body.encode(), headers)
        response = self.connection.getresponse()
        answer = Answer(response.status, response.read(), start, time.perf_counter() - start)
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        return answer

    def post(self, path: str, **body: object) -> Answer:
        return self.request("POST", f"/api{path}", json.dumps(body))

    def sign_up(self, name: str) -> "Player":
        password = secrets.token_urlsafe()
        form = urlencode({"username": name, "password1": password, "password2": password})
        self.request("POST", "/accounts/signup/", form, "x-www-form-urlencoded")
        return self

    def open_round(self) -> Json:
        return self.post("/boards", mode="unlimited").json

    def guess(self, board: Json) -> Answer:
        """Plays a code that fits the clues so far."""
        rows = tuple((row["code"], Clue(row["exact"], row["misplaced"])) for row in board["rows"])
        code = _fitting(board["pegs"], rows)
        return self.post(f"/boards/{board['id']}/guesses", turn=len(rows) + 1, code=code)

    def socket_options(self, room: Json) -> Json:
        return {
            "uri": f"ws://{HOST}:{self.port}/ws/rooms/{room['id']}",
            "origin": f"http://{HOST}:{self.port}",
            "additional_headers": {"Cookie": self.cookie, "X-Forwarded-For": self.address},
            "proxy": None,
            "ping_interval": None,
        }
