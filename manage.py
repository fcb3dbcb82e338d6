#!/usr/bin/env python3
"""Django's command line. Outside a virtual environment it switches to the project's own."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    python = Path(__file__).resolve().parent / ".venv" / "bin" / "python"
    if sys.prefix == sys.base_prefix and python.exists():
        os.execv(python, [str(python), *sys.argv])

    from hosting.cli import main

    main()
