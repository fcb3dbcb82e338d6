"""Notices a web process that is running but no longer serves requests."""

import json
import threading
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Self

EVERY_SECONDS = 10.0
PATIENCE_SECONDS = 20.0
STRIKES = 3


class Watchdog:
    """Polls /healthz from its own thread, so that waiting for it delays no other restart."""

    def __init__(self, host: str, port: int) -> None:
        self.host = host
        self.port = port
        self.alarm = threading.Event()
        self.stopped = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stopped.set()

    def _watch(self) -> None:
        strikes = 0
        while not self.stopped.wait(EVERY_SECONDS):
            strikes = strikes + 1 if self.is_stuck() else 0
            if strikes == STRIKES:
                strikes = 0
                self.alarm.set()

    def is_stuck(self) -> bool:
        """A busy process, or one whose Postgres is down, is not stuck: restarting would not
        help."""
        try:
            with closing(HTTPConnection(self.host, self.port, timeout=PATIENCE_SECONDS)) as web:
                web.request("GET", "/healthz?only=database")
                health = json.load(web.getresponse())
        except TimeoutError:
            return True
        except (OSError, HTTPException, ValueError):  # It is starting, dead or turning us away.
            return False
        return (health.get("web"), health.get("database")) == ("exhausted", "ok")
