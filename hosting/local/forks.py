"""Runs a function in a copy of this process, which shares everything that has been loaded."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Fork:
    """Has as much of Popen's interface as the supervisor needs. Make it inside `signals_held`."""

    def __init__(self, name: str, work: Callable[[], None]) -> None:
        self.process = multiprocessing.get_context("fork").Process(
            target=_run, name=name, args=(name, work)
        )
        self.process.start()
        assert self.process.pid
        self.pid = self.process.pid

    def poll(self) -> int | None:
        return self.process.exitcode

    def wait(self) -> int | None:
        self.process.join()
        return self.poll()


@contextmanager
def signals_held() -> Iterator[None]:
    """Puts off a request to stop, so that a new fork cannot handle it as its parent would."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(name: str, work: Callable[[], None]) -> None:
    os.setsid()
    with suppress(OSError):  # Forks all have their parent's command line, but `top` shows this.
        Path("/proc/self/comm").write_text(name)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    work()
