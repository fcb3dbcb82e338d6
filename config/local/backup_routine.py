"""Backs up the running site's private database: each night, and before a migration."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from config.local import backups
from config.local.backup_shelf import (
    BEFORE_MIGRATION,
    NIGHTLY,
    RECORD,
    Shelf,
    backup_state,
    outdated,
)
from config.local.errors import StartError

PROOF_DAYS = 7
ABANDONED_AFTER = timedelta(hours=1)
LONGEST_REASON = 300


def back_up_nightly(shelf: Shelf, secret_key: str, due_at: datetime) -> None:
    """Does whatever has not been done since `due_at`. Nothing is removed until all went well."""
    with _attempt(shelf):
        state, postgres = backup_state(shelf), backups.running(shelf.home)
        if not backups.has_players(postgres):
            shelf.note(began_at=_now().isoformat())
            return
        # One from the future was made while the clock was wrong.
        tonight = [
            b for b in shelf.backups() if b.kind == NIGHTLY and due_at <= b.made_at <= _now()
        ]
        file = tonight[0].path if tonight else shelf.folder / backups.dated_name(NIGHTLY)
        if not tonight:
            backups.write(postgres, secret_key, file)
        if not (
            state.proved_at and 0 <= (_now().date() - state.proved_at.date()).days < PROOF_DAYS
        ):
            backups.prove(postgres, file)
            shelf.note(proved_at=_now().isoformat())
        for old in outdated(shelf.backups(), _now()):
            old.path.unlink()


def back_up_before_migrating(shelf: Shelf, secret_key: str, migrations_done: int) -> None:
    kind = f"{BEFORE_MIGRATION}-{migrations_done}"
    with _attempt(shelf):
        earlier = [backup for backup in shelf.backups() if backup.kind == kind]
        file = shelf.folder / backups.dated_name(kind)
        backups.write(backups.running(shelf.home), secret_key, file)
        for backup in earlier:
            backup.path.unlink()


@contextmanager
def _attempt(shelf: Shelf) -> Iterator[None]:
    """One at a time, with a record of how it ended."""
    with (shelf.home.folder() / "backups.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            if "began_at" not in shelf.home.read(RECORD):
                shelf.note(began_at=_now().isoformat())  # It also takes the room for bad news.
            _clear_up_after_a_crash(shelf)
            yield
        except Exception as error:
            reason = str(error).partition("\n")[0][:LONGEST_REASON] or type(error).__name__
            with suppress(OSError):
                shelf.note(failed_at=_now().isoformat(), failure=reason)
            raise StartError(f"The backup failed: {reason}") from error
        shelf.note(failed_at=None, failure=None)


def _clear_up_after_a_crash(shelf: Shelf) -> None:
    """A recent draft may be the work of `manage.py backup`, going on now."""
    for draft in shelf.folder.glob(f"{backups.UNFINISHED}*"):
        if _now() - datetime.fromtimestamp(draft.stat().st_mtime, UTC) > ABANDONED_AFTER:
            shutil.rmtree(draft)


def _now() -> datetime:
    return datetime.now(UTC)
