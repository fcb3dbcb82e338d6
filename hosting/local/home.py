"""The folder that holds all local data, and the small files kept in it."""

import fcntl
import json
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import platformdirs

from hosting.errors import AlreadyRunning, StartError

BLOCK_BYTES = 4096
RESTORED_KEYS = "restored_keys.json"
# Postgres stops when it cannot add a 16 MB file to its log.
LEAST_FREE_BYTES = 32 * 1024 * 1024


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> Self:
        chosen = os.environ.get("CODEBREAKER_HOME") or platformdirs.user_data_dir("codebreaker")
        return cls(Path(chosen).expanduser().resolve())

    @property
    def is_full(self) -> bool:
        return shutil.disk_usage(self.folder()).free < LEAST_FREE_BYTES

    def folder(self, name: str = "") -> Path:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.path / name).mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error
        return self.path / name

    def secret(self, name: str) -> str:
        """Returns a random value that is made on first use and kept from then on."""
        path = self.path / name
        try:
            if not path.exists():
                # A hard link lets one of several racing processes win, with a whole file.
                with self._draft(secrets.token_urlsafe(48)) as draft, suppress(FileExistsError):
                    os.link(draft, path)
            return path.read_text().strip()
        except OSError as error:
            raise self._unusable(error) from error

    def write_text(self, name: str, text: str) -> None:
        with self._draft(text) as draft:
            draft.replace(self.path / name)

    def read(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads((self.path / name).read_text()))
        except (OSError, ValueError):
            return {}

    def write(self, name: str, data: dict[str, Any]) -> None:
        self.write_text(name, json.dumps(data))

    def overwrite(self, name: str, data: dict[str, Any]) -> None:
        """Rewrites the file in place at a fixed size, so that it works on a full disk."""
        descriptor = os.open(self.folder() / name, os.O_WRONLY | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "w") as file:
            file.write(json.dumps(data).ljust(BLOCK_BYTES))

    def restored_keys(self) -> list[str]:
        """A restored backup's secret keys are kept until its data is moved to the site's own
        key."""
        return list(self.read(RESTORED_KEYS).get("keys", []))

    def keep_restored_keys(self, keys: list[str]) -> None:
        if keys:
            self.write(RESTORED_KEYS, {"keys": keys})
        else:
            (self.path / RESTORED_KEYS).unlink(missing_ok=True)

    def service_urls(self) -> dict[str, str]:
        """Returns the private services' latest URLs, by the name of their variable."""
        return self.read("services.json")

    def keep_service_urls(self, urls: dict[str, str]) -> None:
        self.write("services.json", urls)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other copies out. The kernel lets go of the lock however this process ends."""
        with (self.folder() / "lock").open("w") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise AlreadyRunning(
                    f"Code Breaker is already running from {self.path}. Stop it first, or set"
                    " CODEBREAKER_HOME to another folder."
                ) from None
            # A fork that outlived a killed `up` would otherwise keep the next one out.
            os.register_at_fork(after_in_child=file.close)
            yield

    @contextmanager
    def _draft(self, text: str) -> Iterator[Path]:
        descriptor, name = tempfile.mkstemp(dir=self.folder())
        try:
            with os.fdopen(descriptor, "w") as file:
                file.write(text)
                file.flush()
                os.fsync(descriptor)
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)

    def _unusable(self, error: OSError) -> StartError:
        return StartError(
            f"Cannot keep data in {self.path} ({error.strerror}). Set CODEBREAKER_HOME to a"
            " folder you can write to."
        )
