"""A solo guess here and in another commit, taken in turns so that both meet the same noise.

Usage: .venv/bin/python -m benchmarks.against COMMIT [--guesses N]
"""

import argparse
import subprocess
import tempfile
import time
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.play import ms, p95, solo_guesses
from benchmarks.players import Player
from benchmarks.site import ROOT, running_site, throwaway_home


def compare(label: str, theirs: Player, ours: Player, count: int) -> None:
    pairs = list(islice(zip(solo_guesses(theirs), solo_guesses(ours), strict=True), count))
    before, now = ([pair[side].seconds for pair in pairs] for side in (0, 1))
    for name, measure in ("median", median), ("p95", p95):
        ratio = measure(now) / measure(before)
        print(
            f"{label}, {name}: {ms(measure(now))} against {ms(measure(before))}, {ratio:.2f} times"
        )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("commit")
    parser.add_argument("--guesses", type=int, default=600)
    options = parser.parse_args()
    with ExitStack() as stack:
        other = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        archive = subprocess.check_output(["git", "archive", options.commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", other], input=archive, check=True)
        ports = []
        for source in other, ROOT:
            stack.enter_context(throwaway_home())
            ports.append(stack.enter_context(running_site(source)))
        time.sleep(15)  # Every job runs once at the start.
        theirs, ours = map(Player, ports)
        compare("A guest's guess", theirs, ours, options.guesses)
        theirs, ours = (Player(port).sign_up("solo") for port in ports)
        compare("A member's guess", theirs, ours, options.guesses)


if __name__ == "__main__":
    main()
