"""A private Redis. It holds only queued jobs, broadcasts and throttles, so it saves nothing."""

import re
import subprocess
from pathlib import Path

from hosting.local import programs
from hosting.local.home import Home
from hosting.local.ports import LOOPBACK, is_listening
from hosting.local.supervisor import Child

OLDEST_MAJOR = 6
FETCHED_MAJOR = 8


class Redis:
    def __init__(self, home: Home, port: int) -> None:
        self.home = home
        self.port = port
        self.password = home.secret("redis_password")
        self.server = programs.find_or_fetch(
            "redis-server",
            package="redis-server",
            version=FETCHED_MAJOR,
            candidates=programs.on_path("redis-server"),
            is_usable=_is_recent,
            alternative="REDIS_URL",
        )

    @property
    def url(self) -> str:
        return f"redis://:{self.password}@{LOOPBACK}:{self.port}/0"

    def child(self) -> Child:
        # The password goes in a file, because other users can read a command line.
        settings = self.home.folder("redis") / "redis.conf"
        settings.write_text(
            f'bind {LOOPBACK}\nport {self.port}\nrequirepass "{self.password}"\nsave ""\n'
        )
        return Child(
            "Redis",
            ["redis-server", str(settings)],
            # Debian's redis-server is a link to a program that acts on the name it is called by.
            options={"executable": self.server, "cwd": settings.parent, "env": {"LC_ALL": "C"}},
            log=self.home.folder("logs") / "redis.log",
            is_ready=lambda: is_listening(LOOPBACK, self.port),
        )


def _is_recent(server: Path) -> bool:
    try:
        answer = subprocess.run(
            ["redis-server", "--version"], executable=server, capture_output=True, text=True
        )
    except OSError:
        return False
    found = re.search(r"v=(\d+)", answer.stdout)
    return found is not None and int(found[1]) >= OLDEST_MAJOR
