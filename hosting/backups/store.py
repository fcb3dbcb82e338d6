"""The backups that the site makes by itself: which there are, which to keep, and their state."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from hosting.local.home import Home

NIGHTLY, BEFORE_MIGRATION, BEFORE_RESTORE = "nightly", "before-migration", "before-restore"
KINDS = rf"{NIGHTLY}|{BEFORE_MIGRATION}-\d+|{BEFORE_RESTORE}"
NAME = re.compile(rf"({KINDS})-(\d{{4}}-\d\d-\d\d-\d{{6}})\.zip")
STAMP = "%Y-%m-%d-%H%M%S"
RECORD = "backups.json"

NIGHTS_KEPT, WEEKS_KEPT = 7, 4
OLD_AFTER = timedelta(hours=36)


def dated_name(stem: str) -> str:
    return f"{stem}-{datetime.now(UTC):{STAMP}}.zip"


@dataclass(frozen=True)
class Backup:
    path: Path
    kind: str
    made_at: datetime
    size: int


@dataclass(frozen=True)
class BackupStore:
    home: Home
    folder: Path
    is_on: bool
    database: str = field(default="", repr=False)
    """The libpq connection string of the host's own database. It is empty for the private one."""
    is_direct: bool = False
    """Whether the host has said that this connection goes through no pooler."""

    def backups(self) -> list[Backup]:
        """Lists them, the newest first. Files with other names are the host's, and are ignored."""
        found = []
        replaced = (self.home.path / "backups").glob(f"{BEFORE_RESTORE}-*.zip")
        for path in {*self.folder.glob("*.zip"), *replaced}:
            if name := NAME.fullmatch(path.name):
                try:
                    made_at = datetime.strptime(name[2], STAMP).replace(tzinfo=UTC)
                    found.append(Backup(path, name[1], made_at, path.stat().st_size))
                except (ValueError, FileNotFoundError):
                    continue
        return sorted(found, key=lambda backup: backup.made_at, reverse=True)

    def note(self, **news: str | None) -> None:
        self.home.overwrite(RECORD, self.home.read(RECORD) | news)


@dataclass(frozen=True)
class BackupState:
    is_on: bool
    newest: Backup | None
    is_overdue: bool
    proved_at: datetime | None
    """When a backup was last checked row by row."""
    failed_at: datetime | None
    """When the last try failed. A success clears it."""
    failure: str


def backup_state(store: BackupStore) -> BackupState:
    """Reads one folder and one small file, and never the database."""
    if not store.is_on:
        return BackupState(False, None, False, None, None, "")
    record = store.home.read(RECORD)
    proved_at, failed_at, began_at = (
        datetime.fromisoformat(record[key]) if record.get(key) else None
        for key in ("proved_at", "failed_at", "began_at")
    )
    newest = next(iter(store.backups()), None)
    since = newest.made_at if newest else began_at
    is_overdue = since is not None and datetime.now(UTC) - since > OLD_AFTER
    return BackupState(True, newest, is_overdue, proved_at, failed_at, record.get("failure") or "")


def outdated(backups: list[Backup], now: datetime) -> list[Backup]:
    """Takes backups sorted newest first, and returns those that need no longer be kept."""
    nightly = [backup for backup in backups if backup.kind == NIGHTLY]
    # A migration that fails at every start must not crowd out the backup from before it.
    last_of_kind = {backup.kind: backup for backup in reversed(backups)}
    occasional = [*last_of_kind.values(), *(b for b in backups if b.kind == BEFORE_RESTORE)]
    kept = {
        # If the clock was set back, the backups that matter may be dated before or after now.
        *_nights_to_keep([backup for backup in nightly if backup.made_at <= now]),
        *_nights_to_keep([backup for backup in nightly if backup.made_at > now]),
        *(b for b in occasional if now - b.made_at < timedelta(weeks=WEEKS_KEPT)),
    }
    return [backup for backup in backups if backup not in kept]


def _nights_to_keep(nightly: list[Backup]) -> list[Backup]:
    first_of_week = {backup.made_at.isocalendar()[:2]: backup for backup in nightly}
    return [*nightly[:NIGHTS_KEPT], *list(first_of_week.values())[:WEEKS_KEPT]]
