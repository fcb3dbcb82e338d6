"""A pytest plugin that starts a throwaway Postgres and Redis before Django reads its settings."""

import gc
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest

from hosting.errors import StartError
from hosting.local.home import Home
from hosting.local.postgres import NAME
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor
from hosting.stack import call_with_spare_stack

ROOT = Path(__file__).parent.parent
# The puzzle of the day and the guests' names follow from it, so it is the same in every run.
SECRET_KEY = "only-for-tests-0123456789-abcdefghijklmnopqrstuvwxyz-9876543210"
STATIC_FILES, DATABASE = ["static", "static.json"], ["postgres", "postgres_password"]
# These are cleared, so that the shell cannot point the tests at a real site.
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
    # Python's default collects so often that it slows the tests by several per cent.
    gc.set_threshold(50_000, 20, 100)
    if worker := os.environ.get("PYTEST_XDIST_WORKER"):
        # Workers share their parent's services. Each has a database and a queue of its own.
        shared = Home.from_environment().service_urls()["REDIS_URL"]
        number = int(worker.removeprefix("gw"))
        os.environ["REDIS_URL"] = f"{shared.removesuffix('/0')}/{number % 16}"
        create_test_database(f"test_{NAME}_{worker}")
        return
    cleanup = ExitStack()
    early_config.add_cleanup(cleanup.close)
    home = Home(Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="codebreaker-"))))
    os.environ |= dict.fromkeys(SITE_VARIABLES, "") | {"CODEBREAKER_ENV_FILE": os.devnull}
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy's idle threads spin whenever a process starts.
    os.environ["CODEBREAKER_HOME"] = str(home.path)
    home.write_text("secret_key", SECRET_KEY)
    try:
        make_prepared_home(home)
        start_services(home, cleanup.enter_context(Supervisor(home)))
    except StartError as error:
        raise pytest.UsageError(str(error)) from error
    create_test_database(f"test_{NAME}")


def pytest_collection_finish():
    gc.freeze()  # What the imports made lasts for the whole run, so the collector can skip it.


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    runner = item.config.pluginmanager.get_plugin("runner")
    return call_with_spare_stack(runner.pytest_runtest_protocol, item, nextitem)


def make_prepared_home(home):
    """Migrates and builds once for the whole run, and keeps a copy for `copy_prepared_home`."""
    with Supervisor(home) as supervisor:
        start_services(home, supervisor)
        # A killed Postgres loses nothing without fsync. Only a power cut would.
        run_sql(home, "ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
        subprocess.run([sys.executable, ROOT / "manage.py", "prepare"], check=True)
    _copy(home.path, home.folder("prepared"), STATIC_FILES + DATABASE)


def copy_prepared_home(home, *, database=True):
    """Gives a new site what its first start would spend most of its time making."""
    prepared = Home.from_environment().path / "prepared"
    _copy(prepared, home.folder(), STATIC_FILES + DATABASE if database else STATIC_FILES)


def _copy(source, target, names):
    for name in names:
        (shutil.copytree if (source / name).is_dir() else shutil.copy)(source / name, target / name)


def create_test_database(name):
    """Copies the migrated database. With --reuse-db, Django then has nothing left to migrate."""
    home = Home.from_environment()
    run_sql(home, f"CREATE DATABASE {name} TEMPLATE {NAME}", f"ALTER DATABASE {name} SET jit = off")


def run_sql(home, *statements):
    # A database cannot be copied while anybody is connected to it, so this uses another.
    url = home.service_urls()["DATABASE_URL"]
    with psycopg.connect(url, dbname="postgres", autocommit=True) as database:
        for statement in statements:
            database.execute(statement)
