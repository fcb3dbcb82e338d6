"""Prints where a Python from conda-forge is, for a machine whose own is too new."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

from hosting.errors import StartError
from hosting.local import programs

if __name__ == "__main__":
    try:
        with redirect_stdout(sys.stderr):
            python = programs.find_or_fetch(
                "python3",
                package="python",
                version=sys.argv[1],
                candidates=[],
                is_usable=Path.exists,
                alternative="PATH to where it is",
            )
    except StartError as error:
        sys.exit(str(error))
    print(python)
