"""The entry point behind `manage.py` and the `codebreaker` script."""

import atexit
import ctypes
import errno
import gc
import os
import platform
import runpy
import sys
from importlib import import_module

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import OperationalError

from hosting.errors import StartError
from hosting.stack import call_with_spare_stack

# glibc's number for the size from which a block is given back to the system once it is freed.
M_MMAP_THRESHOLD = -3


def main() -> None:
    # Python's default collects so often that it slows both start-up and busy sockets.
    gc.set_threshold(20_000, 20, 100)
    # The collection at exit would take a quarter of a second, to free what exiting frees anyway.
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # The solver does no linear algebra, so numpy's threads for it would only spin at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default glibc keeps the solver's freed arrays, which can double a process's memory.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**20)
    call_with_spare_stack(run, sys.argv)


def run(argv: list[str]) -> None:
    """Runs one command, and reports in one line what a host can put right."""
    try:
        if argv[1:2] == ["up"]:
            # This only checks the settings. `up` imports them once it has started the services.
            runpy.run_module(os.environ["DJANGO_SETTINGS_MODULE"])
            load_command_class("hosting", "up").run_from_argv(argv)
        else:
            # Django would hide an error in the settings until later.
            import_module(os.environ["DJANGO_SETTINGS_MODULE"])
            execute_from_command_line(argv)
    except (StartError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.exit("The disk is full. Make some room, then try again.")
    except (OperationalError, psycopg.OperationalError) as error:
        if os.environ.get("DATABASE_URL"):
            sys.exit(f"The database in DATABASE_URL failed: {str(error).splitlines()[0]}")
        sys.exit(
            "The database is not running. Start the site with scripts/start (or `codebreaker up`)"
            " and run this command beside it."
        )


if __name__ == "__main__":
    main()
