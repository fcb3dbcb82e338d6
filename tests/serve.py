"""Runs one of the site's commands with the clock and the random seed that a test sets in files."""

import gc
import os
import sys
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path

import django
from django.utils import timezone

from hosting.cli import main

if __name__ == "__main__":
    offset = Path(sys.argv.pop(1))
    timezone.now = lambda: datetime.now(UTC) + timedelta(seconds=float(offset.read_text()))
    if name := os.environ.get("TEST_PROCESS"):
        gc.disable()  # Collecting only slows the imports.
        django.setup()
        gc.freeze()
        gc.enable()
        import_module("tests.hashing").make_cheap()
        seed = offset.with_name("seed")
        import_module("tests.seeding").draw_from(lambda: f"{seed.read_text()} {name}")
    main()
