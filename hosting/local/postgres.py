"""A private Postgres cluster in the home folder."""

import os
import pwd
import re
import shutil
import signal
import subprocess
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

import psycopg

from hosting.errors import StartError
from hosting.local import programs
from hosting.local.home import Home
from hosting.local.ports import LOOPBACK
from hosting.local.supervisor import Child, is_alive

# This is the oldest version with security fixes, until November 2027. Older data still opens.
OLDEST_MAJOR = 15
FETCHED_MAJOR = 17
DEBIAN_FOLDER = Path("/usr/lib/postgresql")
NAME = "codebreaker"
SETTINGS = {
    "listen_addresses": LOOPBACK,
    # Unix sockets are off, because their path may be no longer than about 100 bytes.
    "unix_socket_directories": "",
    # The details of an error quote whole rows and statements, with their secrets.
    "log_error_verbosity": "terse",
    "log_min_error_statement": "panic",
}


class Postgres:
    def __init__(self, home: Home, port: int, oldest: int = OLDEST_MAJOR) -> None:
        self.home = home
        self.port = port
        self.folder = home.folder("postgres")
        self.data = self.folder / "data"
        self.password = home.secret("postgres_password")
        self.options: dict[str, Any] = {"cwd": "/", "env": {"LC_ALL": "C"}}
        self.folder_for_server = str(self.folder)
        if os.geteuid() == 0:
            self._hand_to_unprivileged_user()
        self.programs = self._find_server(oldest).parent

    @staticmethod
    def has_data(home: Home) -> bool:
        return (home.path / "postgres" / "data").exists()

    @property
    def major(self) -> int:
        return int((self.data / "PG_VERSION").read_text())

    @property
    def url(self) -> str:
        return self.url_of(NAME)

    def child(self) -> Child:
        if not self.data.exists():
            self._create_cluster()
        settings = SETTINGS | {"port": self.port}
        return Child(
            "Postgres",
            [
                str(self.programs / "postgres"),
                *("-D", f"{self.folder_for_server}/data"),
                *(f"--{name}={value}" for name, value in settings.items()),
            ],
            options=self.options,
            log=self.home.folder("logs") / "postgres.log",
            is_ready=self._has_database,
            before_start=self._remove_stale_lock,
            stop_signal=signal.SIGINT,  # SIGTERM would wait for every client to leave.
        )

    def url_of(self, database: str) -> str:
        return f"postgres://{NAME}:{self.password}@{LOOPBACK}:{self.port}/{database}"

    def _hand_to_unprivileged_user(self) -> None:
        """Postgres refuses to run as root."""
        owner = _unprivileged_user()
        self.options |= {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        if self.folder.stat().st_uid != owner.pw_uid:
            for path in [*self.folder.rglob("*"), self.folder]:
                os.chown(path, owner.pw_uid, owner.pw_gid, follow_symlinks=False)
        # An inherited descriptor lets that user reach the folder even if its parents are private.
        descriptor = os.open(self.folder, os.O_RDONLY)
        weakref.finalize(self, os.close, descriptor)
        self.options["pass_fds"] = [descriptor]
        self.folder_for_server = f"/proc/self/fd/{descriptor}"

    def _find_server(self, oldest: int) -> Path:
        # A cluster opens only under the major version that made it.
        needed = self.major if self.data.exists() else None

        def is_usable(server: Path) -> bool:
            major = self._major_of(server)
            fits = major == needed if needed else major >= oldest
            return fits and server.with_name("initdb").exists()

        return programs.find_or_fetch(
            "postgres",
            package="postgresql",
            version=needed or max(oldest, FETCHED_MAJOR),
            candidates=_installed("postgres"),
            is_usable=is_usable,
            alternative="DATABASE_URL",
        )

    def _major_of(self, server: Path) -> int:
        """The server's major version, or 0 if its user cannot run it."""
        with suppress(OSError):
            if found := re.search(r"\d+", self._run(server, "--version").stdout):
                return int(found[0])
        return 0

    def _run(self, program: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([program, *arguments], capture_output=True, text=True, **self.options)

    def _create_cluster(self) -> None:
        # It is built under another name, so an interrupted start leaves no half-made cluster.
        unfinished = self.folder / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        password_file = self.folder / "password"
        password_file.write_text(self.password)
        password_file.chmod(0o644)
        try:
            initdb = self._run(
                self.programs / "initdb",
                f"--pgdata={self.folder_for_server}/{unfinished.name}",
                f"--pwfile={self.folder_for_server}/{password_file.name}",
                f"--username={NAME}",
                *("--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"),
            )
        finally:
            password_file.unlink()
        if initdb.returncode:
            reason = initdb.stderr.strip().partition("\n")[0]
            raise StartError(f"Cannot create the database in {self.folder}: {reason}")
        unfinished.rename(self.data)

    def _remove_stale_lock(self) -> None:
        """Postgres would mistake a killed server that is still a zombie for a running one."""
        lock = self.data / "postmaster.pid"
        with suppress(OSError, ValueError):
            if not is_alive(int(lock.read_text().partition("\n")[0])):
                lock.unlink()

    def _has_database(self) -> bool:
        try:
            with psycopg.connect(self.url_of("postgres"), autocommit=True, connect_timeout=2) as db:
                if not db.execute("SELECT FROM pg_database WHERE datname = %s", [NAME]).rowcount:
                    db.execute(f"CREATE DATABASE {NAME}")
        except psycopg.OperationalError:
            return False
        return True


def find_clients(major: int) -> Path:
    """Finds this version's programs, since a later pg_dump writes files that it cannot load."""

    def is_usable(pg_dump: Path) -> bool:
        with suppress(OSError):
            said = subprocess.run([pg_dump, "--version"], capture_output=True, text=True).stdout
            is_whole = all(pg_dump.with_name(name).exists() for name in ("pg_restore", "psql"))
            return is_whole and re.findall(r"\d+", said)[:1] == [str(major)]
        return False

    return programs.find_or_fetch(
        "pg_dump",
        package="postgresql",
        version=major,
        candidates=_installed("pg_dump"),
        is_usable=is_usable,
        alternative="PATH to where its pg_dump is",
    ).parent


def _installed(program: str) -> list[Path]:
    debians = sorted(DEBIAN_FOLDER.glob(f"*/bin/{program}"), reverse=True)
    return [*programs.on_path(program), *debians]


def _unprivileged_user() -> pwd.struct_passwd:
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise StartError("Postgres cannot run as root. Start as another user, or set DATABASE_URL.")
