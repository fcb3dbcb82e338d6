"""A pytest plugin that starts a throwaway Postgres and Redis before Django reads its settings."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest

from hosting.errors import StartError
from hosting.local.home import Home
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor

ROOT = Path(__file__).parent.parent
# The puzzle of the day and the guests' names follow from it, so it is the same in every run.
SECRET_KEY = "only-for-tests-0123456789-abcdefghijklmnopqrstuvwxyz-9876543210"
SITE_VARIABLES = [
    "DATABASE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "SECRET_KEY_FALLBACKS",
    "ALLOWED_HOSTS",
    "DEBUG",
    "EMAIL_URL",
    "EMAIL_FROM",
    "CODEBREAKER_BACKUPS",
    "CODEBREAKER_BACKUP_DATABASE_URL",
    "CODEBREAKER_BACKUP_FOLDER",
    "CODEBREAKER_HTTPS",
    "CODEBREAKER_OIDC_CLIENT_ID",
    "CODEBREAKER_OIDC_CLIENT_SECRET",
    "CODEBREAKER_OIDC_ISSUER",
    "CODEBREAKER_OIDC_NAME",
    "CODEBREAKER_PROXY_COUNT",
    "CODEBREAKER_LOG_REQUESTS",
    "CODEBREAKER_RATE_LIMITS",
]


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    if "PYTEST_XDIST_WORKER" in os.environ:
        # They share their parent's services, each with a database and a queue of its own.
        number = int(os.environ["PYTEST_XDIST_WORKER"].removeprefix("gw"))
        shared = Home.from_environment().service_urls()["REDIS_URL"]
        os.environ["REDIS_URL"] = f"{shared.removesuffix('/0')}/{number % 16}"
        return
    cleanup = ExitStack()
    early_config.add_cleanup(cleanup.close)
    home = Home(Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="codebreaker-"))))
    os.environ |= dict.fromkeys(SITE_VARIABLES, "") | {"CODEBREAKER_ENV_FILE": os.devnull}
    os.environ["CODEBREAKER_HOME"] = str(home.path)
    home.write_text("secret_key", SECRET_KEY)
    try:
        start_services(home, cleanup.enter_context(Supervisor(home)))
    except StartError as error:
        raise pytest.UsageError(str(error)) from error
    with psycopg.connect(home.service_urls()["DATABASE_URL"], autocommit=True) as database:
        database.execute("ALTER SYSTEM SET fsync = off")  # Tests of crashes start their own.
        database.execute("SELECT pg_reload_conf()")
    collect = [sys.executable, ROOT / "manage.py", "collectstatic", "--no-input", "--verbosity=0"]
    subprocess.run(collect, check=True)
