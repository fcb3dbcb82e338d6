"""How many innocent names the filter of rude words refuses, and how many disguises it sees through.

    python -m benchmarks.rude_names LIST... [--without LIST...] [--show] [--disguised]

A list has one name or word on each line. `--without` leaves out the entries of the lists that the
filter was tuned on.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from accounts.rude_words import WordList

SHORTEST, LONGEST = 3, 20
DISGUISES: dict[str, Callable[[str], str]] = {
    "with a number": lambda word: f"{word}99",
    "among words": lambda word: f"Cool{word.title()}_7",
    "in digits": lambda word: word.translate(str.maketrans("oies", "0135")),
    "spaced out": "_".join,
    "stretched": lambda word: word[0] + word[1] * 3 + word[2:],
    "in mixed case": lambda word: "".join(c.upper() if i % 2 else c for i, c in enumerate(word)),
    "run into other words": lambda word: f"purple{word}tiger",
}


def read(files: list[Path]) -> set[str]:
    lines = (line.strip().lower() for file in files for line in file.read_text().splitlines())
    return {line for line in lines if SHORTEST <= len(line) <= LONGEST and "'" not in line}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="+", type=Path)
    parser.add_argument("--without", nargs="*", type=Path, default=[])
    parser.add_argument("--show", action="store_true", help="print what is refused")
    parser.add_argument("--disguised", action="store_true", help="try what is refused in disguise")
    options = parser.parse_args()
    words, tuned_on = WordList(), read(options.without)
    for file in options.lists:
        names, began = sorted(read([file]) - tuned_on), time.process_time()
        refused = [name for name in names if words.rude_word_in(name)]
        each = (time.process_time() - began) / len(names)
        print(
            f"{file.name}: {len(refused):,} of {len(names):,} refused,"
            f" {1000 * len(refused) / len(names):.2f} in 1,000, {each * 1e6:.0f} µs each"
        )
        if options.show:
            print(" ".join(refused))
        for label, disguise in DISGUISES.items() if options.disguised else []:
            caught = sum(bool(words.rude_word_in(disguise(name))) for name in refused)
            print(f"  {label}: {caught / len(refused):.0%} of those")


if __name__ == "__main__":
    main()
