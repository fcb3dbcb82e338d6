"""Runs the whole site on one machine."""

import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from types import FrameType
from urllib.parse import urlsplit

import psutil

from hosting.errors import StartError
from hosting.local import sizing
from hosting.local.forks import STOP_SIGNALS
from hosting.local.home import Home
from hosting.local.ports import LOOPBACK, free_port, is_listening, require_free
from hosting.local.postgres import Postgres
from hosting.local.redis import Redis
from hosting.local.supervisor import Child, Supervisor, say
from hosting.local.watchdog import Watchdog

# The system libraries of macOS may crash in a fork, so each child there loads the site itself.
CAN_FORK = sys.platform == "linux"
EVERY_ADDRESS = {"0.0.0.0": LOOPBACK, "::": "::1"}
LOCAL_NAMES = ["localhost", LOOPBACK, "[::1]"]


def run_site(
    home: Home,
    host: str,
    port: int,
    processes: int | None,
    database: str,
    *,
    preload: Callable[[], None],
    run_command: Callable[[list[str]], None],
) -> None:
    """`database` is the connection string of the host's own, or empty for the private one.

    `preload` loads the site into this process, and `run_command` is then called in forks of it.
    """
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, _interrupt)
    os.environ |= {
        "CODEBREAKER_HOME": str(home.path),
        "CODEBREAKER_ENV_FILE": os.devnull,  # The file has already been read into this environment.
        "ALLOWED_HOSTS": os.environ.get("ALLOWED_HOSTS") or ",".join(_names_of(host)),
    }
    # Children start in the source's folder, so that a stray config.py cannot shadow ours.
    os.chdir(Path(__file__).parents[2])
    address = EVERY_ADDRESS.get(host, host)

    def command(name: str, *arguments: str) -> Child:
        if CAN_FORK:
            return Child(name, partial(run_command, [sys.argv[0], name, *arguments]))
        return Child(name, [sys.executable, "-m", "hosting.cli", name, *arguments])

    with suppress(KeyboardInterrupt), home.locked(), Supervisor(home) as supervisor:
        require_free(host, port)
        start_services(home, supervisor)
        os.environ |= _sizes(database or home.service_urls()["DATABASE_URL"], processes)
        # `prepare` retires a restored backup's keys, which loaded settings would go on accepting.
        if CAN_FORK and not home.restored_keys():
            preload()
        if supervisor.run_to_end(command("prepare")):
            raise StartError("The site could not be prepared. See the lines above.")
        if CAN_FORK:
            preload()  # It has nothing left to do if it has run above.
        watchdogs = {}
        for number in range(1, int(os.environ["CODEBREAKER_WEB_PROCESSES"]) + 1):
            own_port = free_port()
            web = command("web", f"--host={host}", f"--port={port}", f"--own-port={own_port}")
            web.name = "web" if number == 1 else f"web {number}"
            web.is_ready = partial(is_listening, LOOPBACK, own_port)
            supervisor.start(web)
            watchdogs[web.name] = Watchdog(LOOPBACK, own_port)
        supervisor.start(command("worker", "--beat"))
        supervisor.wait_until_ready()
        say(f"Ready: http://{_in_url(address)}:{port}")
        with ExitStack() as watching:
            for watchdog in watchdogs.values():
                watching.enter_context(watchdog)
            while True:
                look_after(supervisor, watchdogs)
                time.sleep(0.2)


def look_after(supervisor: Supervisor, watchdogs: dict[str, Watchdog]) -> None:
    for name, watchdog in watchdogs.items():
        if watchdog.alarm.is_set():
            watchdog.alarm.clear()
            say(f"{name} has stopped serving. Replacing it.")
            supervisor.kill(name)
    supervisor.restart_the_dead()


def _sizes(database: str, processes: int | None) -> dict[str, str]:
    connections = sizing.connections_for_web(database)
    if not sizing.can_share_a_port():
        if processes and processes > 1:
            say("Only Linux spreads connections over several web processes, so there is one.")
        processes = 1
    processes = processes or sizing.fitted_processes(connections)
    pool = os.environ.get("CODEBREAKER_POOL_SIZE") or sizing.pool_size(connections, processes)
    return {"CODEBREAKER_WEB_PROCESSES": str(processes), "CODEBREAKER_POOL_SIZE": str(pool)}


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A second Ctrl-C must not cut the orderly stop short.
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_IGN)
    raise KeyboardInterrupt


def _names_of(host: str) -> list[str]:
    """Returns the host names by which browsers may reach a site that listens on `host`."""
    if host not in EVERY_ADDRESS:
        return [*LOCAL_NAMES, _in_url(host)]
    addresses = [
        _in_url(address.address.partition("%")[0])
        for interface in psutil.net_if_addrs().values()
        for address in interface
        if address.family in (socket.AF_INET, socket.AF_INET6)
    ]
    name = socket.gethostname()
    return [*LOCAL_NAMES, _in_url(host), name, f"{name}.local", *addresses]


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


SERVICES: dict[str, type[Postgres | Redis]] = {"DATABASE_URL": Postgres, "REDIS_URL": Redis}


def start_services(home: Home, supervisor: Supervisor) -> None:
    """Starts Postgres and Redis unless they are given, and stores their URLs for the settings."""
    urls = home.service_urls()
    for variable, kind in SERVICES.items():
        if not os.environ.get(variable):
            service = kind(home, free_port(urlsplit(urls.get(variable, "")).port or 0))
            supervisor.start(service.child())
            urls[variable] = service.url
    supervisor.wait_until_ready()
    home.keep_service_urls(urls)
