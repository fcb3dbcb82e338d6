"""Backs up the running site's database: each night, and before a migration."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from hosting.backups import files
from hosting.backups.store import (
    BEFORE_MIGRATION,
    BEFORE_RESTORE,
    NIGHTLY,
    RECORD,
    BackupStore,
    backup_state,
    dated_name,
    outdated,
)
from hosting.errors import StartError

PROOF_DAYS = 7
ABANDONED_AFTER = timedelta(hours=1)
LONGEST_REASON = 300
FEWEST_NIGHTS, ROOM_TO_GROW = 2, 256 * 2**20


def back_up_nightly(shelf: BackupStore, keys: list[str], due_at: datetime) -> None:
    """Does whatever has not been done since `due_at`."""
    with _attempt(shelf):
        try:
            _make_and_prove(shelf, keys, due_at)
        finally:
            remove_outdated(shelf)


def back_up_before_migrating(shelf: BackupStore, keys: list[str], migrations_done: int) -> None:
    kind = f"{BEFORE_MIGRATION}-{migrations_done}"
    with _attempt(shelf):
        earlier = [backup for backup in shelf.backups() if backup.kind == kind]
        _make_room(shelf)
        files.write(files.running(shelf), keys, shelf.folder / dated_name(kind))
        for backup in earlier:
            backup.path.unlink()


def remove_outdated(shelf: BackupStore) -> None:
    """The newest stays, and the last that was proved, however many nights have failed since."""
    found = shelf.backups()
    precious = {shelf.home.read(RECORD).get("proved"), *(each.path.name for each in found[:1])}
    for old in outdated(found, _now()):
        if old.path.name not in precious if shelf.is_on else old.kind == BEFORE_RESTORE:
            old.path.unlink(missing_ok=True)


def _make_and_prove(shelf: BackupStore, keys: list[str], due_at: datetime) -> None:
    proved_at, database = backup_state(shelf).proved_at, files.running(shelf)
    if not files.has_players(database):
        shelf.note(began_at=_now().isoformat())
        return
    # One from the future was made while the clock was wrong.
    tonight = [b for b in shelf.backups() if b.kind == NIGHTLY and due_at <= b.made_at <= _now()]
    file = tonight[0].path if tonight else shelf.folder / dated_name(NIGHTLY)
    if not tonight:
        _make_room(shelf)
        files.write(database, keys, file)
    if not (proved_at and 0 <= (_now().date() - proved_at.date()).days < PROOF_DAYS):
        files.prove(database, file)
        shelf.note(proved_at=_now().isoformat(), proved=file.name)


def _make_room(shelf: BackupStore) -> None:
    """On a tight disk, the oldest nights give way to tonight's and to the database."""
    nights = [backup for backup in shelf.backups() if backup.kind == NIGHTLY]
    proved = shelf.home.read(RECORD).get("proved")
    for old in reversed(nights[FEWEST_NIGHTS:]):
        is_tight = shutil.disk_usage(shelf.folder).free < nights[0].size + ROOM_TO_GROW
        if is_tight and old.path.name != proved:
            old.path.unlink(missing_ok=True)


@contextmanager
def _attempt(shelf: BackupStore) -> Iterator[None]:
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


def _clear_up_after_a_crash(shelf: BackupStore) -> None:
    """A recent draft may be the work of `manage.py backup`, going on now."""
    for draft in shelf.folder.glob(f"{files.UNFINISHED}*"):
        if _now() - datetime.fromtimestamp(draft.stat().st_mtime, UTC) > ABANDONED_AFTER:
            shutil.rmtree(draft)


def _now() -> datetime:
    return datetime.now(UTC)
