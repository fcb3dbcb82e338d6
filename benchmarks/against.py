"""Compares this code with another commit under load, alternating so that noise affects both.

Usage: .venv/bin/python -m benchmarks.against COMMIT [--turns N] [--players N] [--sockets N]
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks import idle_sockets, load
from benchmarks.play import p95
from benchmarks.players import Player
from benchmarks.site import ROOT, running_site, throwaway_home
from hosting.local.home import Home

FLAT_OUT_PLAYERS, FLAT_OUT_SECONDS = 16, 6
SETTLE_SECONDS = 32

Site = tuple[Home, int]
Figures = Iterator[tuple[str, float]]


def playing(site: Site, players: int) -> Figures:
    home, port = site
    alone = islice(load.solo_guesses(Player(port)), 100)
    yield "One player's guess, median ms", 1000 * median(each.seconds for each in alone)

    before = {name: load.cpu_seconds(home, name) for name in ("web", "Postgres")}
    guesses = len(load.flat_out(port, FLAT_OUT_PLAYERS, FLAT_OUT_SECONDS))
    spent = {name: load.cpu_seconds(home, name) - before[name] for name in before}
    yield "Guesses a second", guesses / FLAT_OUT_SECONDS
    yield "Guesses for a CPU-second", guesses / sum(spent.values())
    for name, seconds in spent.items():
        yield f"  ms of {name} for each", 1000 * seconds / guesses

    answers = load.one_round_each(port, players)
    yield f"{players} players at once, p95 ms", 1000 * p95([each.seconds for each in answers])
    if failed := sum(each.status != 200 for each in answers):
        print(f"{failed} guesses FAILED on port {port}")


def listening(site: Site, sockets: int) -> Figures:
    home, port = site
    seats = idle_sockets.seat_guests(port, sockets)
    time.sleep(20)  # Once all count as away, each new socket causes a broadcast.
    memory = load.web_memory(home)
    with idle_sockets.held_open(seats) as opened:
        last = opened[-len(opened) // 5 :]
        yield f"Sockets opened a second, near {sockets}", (len(last) - 1) / (last[-1] - last[0])
        before = {name: load.cpu_seconds(home, name) for name in ("web", "Postgres")}
        time.sleep(SETTLE_SECONDS)
        yield "  KB for each", (load.web_memory(home) - memory) / len(seats) / 1000
        for name, seconds in before.items():
            spent = load.cpu_seconds(home, name) - seconds
            yield f"  % of a core for {name}, idle", 100 * spent / SETTLE_SECONDS


def compare(sites: list[Site], measure: Callable[[Site], Figures], turns: int) -> None:
    """Prints the median of each figure's turns."""
    figures: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in sites])
    for _ in range(turns):
        for side, site in enumerate(sites):
            for name, value in measure(site):
                figures[name][side].append(value)
            time.sleep(3)  # Lets this site's jobs finish before the other is timed.
    for name, sides in figures.items():
        theirs, ours = map(median, sides)
        print(f"{name:40}{theirs:10.1f}{ours:10.1f}{ours / theirs:8.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("commit")
    for name, default in ("turns", 5), ("players", 200), ("sockets", 5000):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with ExitStack() as stack:
        other = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        archive = subprocess.check_output(["git", "archive", options.commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", other], input=archive, check=True)
        sites = []
        for source in other, ROOT:
            home = stack.enter_context(throwaway_home())
            # Counting against the limits is part of a guess's cost. Each player has an address.
            os.environ |= {"CODEBREAKER_RATE_LIMITS": "on", "CODEBREAKER_PROXY_COUNT": "1"}
            sites.append((home, stack.enter_context(running_site(source=source))))
            load.flat_out(sites[-1][1], FLAT_OUT_PLAYERS, 5)  # Warms the site up.
        print(f"{'':40}{options.commit:>10}{'this':>10}{'ratio':>8}")
        compare(sites, lambda site: playing(site, options.players), options.turns)
        if options.sockets:
            compare(sites, lambda site: listening(site, options.sockets), 1)


if __name__ == "__main__":
    main()
