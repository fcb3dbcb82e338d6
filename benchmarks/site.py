"""A throwaway site to measure."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hosting.local.home import Home
from hosting.local.ports import free_port

ROOT = Path(__file__).parent.parent
# So that the shell cannot point a benchmark at a real site.
CLEARED = ["DATABASE_URL", "REDIS_URL", "ALLOWED_HOSTS", "DEBUG", "CODEBREAKER_HTTPS"]


@contextmanager
def throwaway_home() -> Iterator[Home]:
    """Makes a temporary data folder for this process and any that it starts."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= dict.fromkeys(CLEARED, "") | {
            "CODEBREAKER_HOME": folder,
            "CODEBREAKER_ENV_FILE": os.devnull,
            "CODEBREAKER_RATE_LIMITS": "off",
            "DJANGO_SETTINGS_MODULE": "config.settings",
        }
        yield Home(Path(folder))


@contextmanager
def running_site(*options: str, source: Path = ROOT) -> Iterator[int]:
    """Runs `manage.py up` and yields its port."""
    port = free_port()
    command = [sys.executable, source / "manage.py", "up", f"--port={port}", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as up:
        try:
            if not any(line.startswith("Ready") for line in up.stdout or []):
                sys.exit("The site did not start.")
            yield port
        finally:
            up.send_signal(signal.SIGINT)
