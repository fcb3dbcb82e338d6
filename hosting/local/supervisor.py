"""Starts child processes, restarts the ones that die, and stops them all."""

import os
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import psutil

from hosting.errors import StartError
from hosting.local.forks import Fork, signals_held
from hosting.local.home import Home

RECORD = "processes.json"
START_SECONDS = 90
STOP_SECONDS = 10
STEADY_SECONDS = 10
LONGEST_PAUSE = 10
LOG_BYTES = 5_000_000


@dataclass
class Child:
    name: str
    command: list[str] | Callable[[], None]  # A function runs in a fork of this process.
    options: dict[str, Any] = field(default_factory=dict)
    log: Path | None = None
    is_ready: Callable[[], bool] = lambda: True
    before_start: Callable[[], None] = lambda: None
    stop_signal: signal.Signals = signal.SIGTERM


@dataclass
class RunningChild:
    child: Child
    process: subprocess.Popen[bytes] | Fork
    created: float
    pause: float
    started: float = field(default_factory=time.monotonic)
    restart_at: float | None = None


class Supervisor:
    """Use it inside `Home.locked()`, since entering it stops what a killed `up` left running."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.runs: dict[str, RunningChild] = {}

    def __enter__(self) -> Self:
        self._stop_all(self.home.read(RECORD))
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop_all(self._record())

    def start(self, child: Child) -> None:
        self._spawn(child)

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        for run in self.runs.values():
            while not run.child.is_ready():
                if run.process.poll() is not None or time.monotonic() > deadline:
                    where = run.child.log or "the lines above"
                    advice = "The disk is full" if self.home.is_full else f"See {where}"
                    raise StartError(f"{run.child.name} did not start. {advice}.")
                time.sleep(0.05)

    def run_to_end(self, child: Child) -> int:
        self._spawn(child)
        status = self.runs[child.name].process.wait()
        del self.runs[child.name]
        return status or 0

    def restart_the_dead(self) -> None:
        now = time.monotonic()
        for run in list(self.runs.values()):
            if run.process.poll() is None:
                continue
            if run.restart_at is None:
                _kill_group(run.process.pid)
                was_steady = now - run.started > STEADY_SECONDS
                run.pause = 0 if was_steady else min(2 * run.pause + 0.5, LONGEST_PAUSE)
                run.restart_at = now + run.pause
                say(f"{run.child.name} stopped unexpectedly. Starting it again.")
            if now >= run.restart_at:
                try:
                    self._spawn(run.child, run.pause)
                except OSError as error:
                    run.restart_at = now + LONGEST_PAUSE
                    say(f"{run.child.name} cannot be started yet: {error.strerror}.")

    def kill(self, name: str) -> None:
        """Kills a child, which `restart_the_dead` then starts again."""
        if (process := self.runs[name].process).poll() is None:
            _kill_group(process.pid)

    def _spawn(self, child: Child, pause: float = 0) -> None:
        child.before_start()
        process: subprocess.Popen[bytes] | Fork
        with ExitStack() as stack:
            if callable(child.command):
                stack.enter_context(signals_held())
                process = Fork(child.name, child.command)
            else:
                output = stack.enter_context(_rotated(child.log).open("ab")) if child.log else None
                process = subprocess.Popen(
                    child.command,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    # Ctrl-C must reach only the supervisor, which stops the children in order.
                    start_new_session=True,
                    **child.options,
                )
            born = _birth(psutil.Process(process.pid))
            self.runs[child.name] = RunningChild(child, process, born, pause)
        self._keep_record()

    def _record(self) -> dict[str, Any]:
        return {
            name: {"pid": run.process.pid, "born": run.created, "stop": run.child.stop_signal}
            for name, run in self.runs.items()
        }

    def _keep_record(self) -> None:
        """Only the next `up` reads this record, so the site runs on if it cannot be written."""
        try:
            self.home.overwrite(RECORD, self._record())
        except OSError as error:
            say(f"Cannot write {self.home.path / RECORD}: {error.strerror}.")

    def _stop_all(self, record: dict[str, Any]) -> None:
        for entry in reversed(record.values()):
            with suppress(psutil.Error):
                process = psutil.Process(entry["pid"])
                # The pid may have been given to an unrelated process since it was recorded.
                if abs(_birth(process) - entry["born"]) < 0.01:
                    _stop(process, entry["stop"])
        for run in self.runs.values():
            run.process.poll()
        self.runs.clear()
        self._keep_record()


def say(line: str) -> None:
    with suppress(OSError):  # The output may be a file on a full disk.
        print(line, flush=True)


def is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _birth(process: psutil.Process) -> float:
    """Returns the process's start in seconds since boot, which setting the clock cannot change."""
    return process.create_time() - psutil.boot_time()


def _stop(process: psutil.Process, stop_signal: int) -> None:
    process.send_signal(stop_signal)
    deadline = time.monotonic() + STOP_SECONDS
    while is_alive(process.pid) and time.monotonic() < deadline:
        time.sleep(0.02)
    _kill_group(process.pid)


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def _rotated(log: Path) -> Path:
    if log.exists() and log.stat().st_size > LOG_BYTES:
        log.replace(log.with_suffix(".old"))
    return log
