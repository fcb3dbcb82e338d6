"""The real web command, on a clock that a test can set through a file."""

import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from config.cli import main

if __name__ == "__main__":
    offset = Path(sys.argv.pop(1))
    timezone.now = lambda: datetime.now(UTC) + timedelta(seconds=float(offset.read_text()))
    main()
