"""The entry point behind `manage.py` and the `codebreaker` script."""

import atexit
import errno
import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import OperationalError

from hosting.errors import StartError


def main() -> None:
    # Python's default collects so often that it slows both start-up and busy sockets.
    gc.set_threshold(20_000, 20, 100)
    # The collection at exit would take a quarter of a second, to free what exiting frees anyway.
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django would hide an error in the settings until later.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        if sys.argv[1:2] == ["up"]:
            # It only starts other processes, so it need not spend a second loading the apps.
            load_command_class("hosting", "up").run_from_argv(sys.argv)
        else:
            execute_from_command_line(sys.argv)
    except (StartError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.exit("The disk is full. Make some room, then try again.")
    except OperationalError as error:
        if os.environ.get("DATABASE_URL"):
            sys.exit(f"The database in DATABASE_URL failed: {str(error).splitlines()[0]}")
        sys.exit(
            "The database is not running. Start the site with scripts/start (or `codebreaker up`)"
            " and run this command beside it."
        )


if __name__ == "__main__":
    main()
