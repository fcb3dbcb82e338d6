"""Runs the rooms' test of random actions for much longer than the suite does.

Usage: .venv/bin/python -m benchmarks.rooms
"""

import os
import sys

import pytest

EXAMPLES = 60

if __name__ == "__main__":
    os.environ["ROOM_EXAMPLES"] = str(EXAMPLES)
    sys.exit(pytest.main(["--numprocesses=2", "tests/social/rooms/test_any_order.py"]))
