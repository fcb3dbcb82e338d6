"""Runs Postgres's client programs on a database: the private one, or the host's own."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any, Self, cast

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from hosting.errors import StartError
from hosting.local.postgres import Postgres, find_clients

APPLICATION = "codebreaker backups"


@dataclass(frozen=True)
class Database:
    conninfo: str = field(repr=False)
    programs: Path
    major: int
    disk: Path | None = None
    """For the private database, a folder on the same disk."""

    @classmethod
    def private(cls, postgres: Postgres) -> Self:
        return cls(postgres.url, postgres.programs, postgres.major, postgres.home.path)

    @classmethod
    def reached(cls, conninfo: str, *, is_direct: bool = False) -> Self:
        try:
            db = psycopg.connect(conninfo, application_name=APPLICATION)
        except psycopg.Error as error:
            name = "CODEBREAKER_BACKUP_DATABASE_URL" if is_direct else "DATABASE_URL"
            reason = str(error).partition("\n")[0]
            raise StartError(f"The database in {name} failed: {reason}") from error
        with db:
            ((backend,),) = db.execute("SELECT pg_backend_pid()")
            # pg_dump empties the search path, which a pooler would hand on to the site's requests.
            if not is_direct and backend != db.info.backend_pid:
                raise StartError(
                    "DATABASE_URL leads through a pooler, which pg_dump must not use."
                    " Set CODEBREAKER_BACKUP_DATABASE_URL to Postgres itself."
                )
            major = db.info.server_version // 10_000
        return cls(conninfo, find_clients(major), major)

    def beside(self, name: str) -> Self:
        return replace(self, conninfo=make_conninfo(self.conninfo, dbname=name))

    def connect(self, **options: Any) -> psycopg.Connection[Any]:
        return psycopg.connect(self.conninfo, application_name=APPLICATION, **options)

    @contextmanager
    def run(
        self, program: str, *options: str, feed: Iterable[bytes] = (), connects: bool = True
    ) -> Iterator[IO[bytes]]:
        """Yields the program's output, and kills the program if the caller raises an error."""
        where = conninfo_to_dict(self.conninfo, application_name=APPLICATION)
        # The password goes in the environment, because other users can read a command line.
        secret = {"PGPASSWORD": str(where.pop("password"))} if "password" in where else {}
        target = [f"--dbname={make_conninfo('', **where)}", "--no-password"] if connects else []
        with (
            subprocess.Popen(
                [self.programs / program, *target, *options],
                env=({} if self.disk else dict(os.environ)) | secret | {"LC_ALL": "C"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            ) as process,
            ThreadPoolExecutor() as threads,
        ):
            fed = threads.submit(_pour, feed, cast(IO[bytes], process.stdin))
            complaint = threads.submit(cast(IO[bytes], process.stderr).read)
            try:
                yield cast(IO[bytes], process.stdout)
                cast(IO[bytes], process.stdout).read()
                process.wait()
            finally:
                process.kill()
        fed.result()
        if process.returncode:
            reason = complaint.result().decode(errors="replace").strip().partition("\n")[0]
            raise StartError(reason or f"{program} failed.")


def _pour(chunks: Iterable[bytes], into: IO[bytes]) -> None:
    with suppress(BrokenPipeError), into:  # If the program stops reading, its own error says why.
        into.writelines(chunks)
