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


def back_up_nightly(store: BackupStore, keys: list[str], due_at: datetime) -> None:
    """Makes and checks tonight's backup, unless that has been done since `due_at`."""
    with _attempt(store):
        try:
            _make_and_prove(store, keys, due_at)
        finally:
            remove_outdated(store)


def back_up_before_migrating(store: BackupStore, keys: list[str], migrations_done: int) -> None:
    kind = f"{BEFORE_MIGRATION}-{migrations_done}"
    with _attempt(store):
        earlier = [backup for backup in store.backups() if backup.kind == kind]
        _make_room(store)
        files.write(files.running(store), keys, store.folder / dated_name(kind))
        for backup in earlier:
            backup.path.unlink()


def remove_outdated(store: BackupStore) -> None:
    """The newest backup and the last checked one always stay, however many nights failed."""
    found = store.backups()
    precious = {store.home.read(RECORD).get("proved"), *(each.path.name for each in found[:1])}
    for old in outdated(found, _now()):
        if old.path.name not in precious if store.is_on else old.kind == BEFORE_RESTORE:
            old.path.unlink(missing_ok=True)


def _make_and_prove(store: BackupStore, keys: list[str], due_at: datetime) -> None:
    proved_at, database = backup_state(store).proved_at, files.running(store)
    if not files.has_players(database):
        store.note(began_at=_now().isoformat())
        return
    # A backup dated in the future was made while the clock was wrong, so it does not count.
    tonight = [b for b in store.backups() if b.kind == NIGHTLY and due_at <= b.made_at <= _now()]
    file = tonight[0].path if tonight else store.folder / dated_name(NIGHTLY)
    if not tonight:
        _make_room(store)
        files.write(database, keys, file)
    if not (proved_at and 0 <= (_now().date() - proved_at.date()).days < PROOF_DAYS):
        files.prove(database, file)
        store.note(proved_at=_now().isoformat(), proved=file.name)


def _make_room(store: BackupStore) -> None:
    """On a nearly full disk, deletes the oldest nightly backups to make room."""
    nights = [backup for backup in store.backups() if backup.kind == NIGHTLY]
    proved = store.home.read(RECORD).get("proved")
    for old in reversed(nights[FEWEST_NIGHTS:]):
        is_tight = shutil.disk_usage(store.folder).free < nights[0].size + ROOM_TO_GROW
        if is_tight and old.path.name != proved:
            old.path.unlink(missing_ok=True)


@contextmanager
def _attempt(store: BackupStore) -> Iterator[None]:
    """Runs one backup at a time, and records whether it failed."""
    with (store.home.folder() / "backups.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            if "began_at" not in store.home.read(RECORD):
                # Writing now reserves disk space for recording a failure.
                store.note(began_at=_now().isoformat())
            _clear_up_after_a_crash(store)
            yield
        except Exception as error:
            reason = str(error).partition("\n")[0][:LONGEST_REASON] or type(error).__name__
            with suppress(OSError):
                store.note(failed_at=_now().isoformat(), failure=reason)
            raise StartError(f"The backup failed: {reason}") from error
        store.note(failed_at=None, failure=None)


def _clear_up_after_a_crash(store: BackupStore) -> None:
    """Deletes old drafts. A recent one may belong to a `manage.py backup` that is running."""
    for draft in store.folder.glob(f"{files.UNFINISHED}*"):
        if _now() - datetime.fromtimestamp(draft.stat().st_mtime, UTC) > ABANDONED_AFTER:
            shutil.rmtree(draft)


def _now() -> datetime:
    return datetime.now(UTC)
