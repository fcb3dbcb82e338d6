"""What the admin's front page says of this machine: its backups and its disks."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db import connection
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils import timezone

from accounts.provider_links import outdated
from hosting.backups.store import backup_state
from hosting.local.postgres import OLDEST_MAJOR
from moderation.status import StatusLine, check
from notifications.models import Subscription

LEAST_SHARE, LEAST_BYTES, PLENTY_BYTES = 0.1, 2**30, 20 * 2**30


@check
def backups() -> Iterator[StatusLine]:
    state = backup_state(settings.BACKUPS)
    if not state.is_on:
        yield StatusLine("Backups", "The site makes none, so they are up to the host.")
        return
    facts = []
    if state.failed_at:
        facts.append(f"The last try failed {naturaltime(state.failed_at)}: {state.failure}")
    if state.newest:
        facts.append(f"The newest was made {naturaltime(state.newest.made_at)}")
    else:
        facts.append("None has been made yet")
    if state.proved_at:
        facts.append(f"One was checked row by row {naturaltime(state.proved_at)}")
    text = " ".join(f"{fact.rstrip('.')}." for fact in facts)
    yield StatusLine("Backups", text, bool(state.failed_at or state.is_overdue))


@check
def disks() -> Iterator[StatusLine]:
    folders = {"Disk": settings.HOME.path}
    if settings.BACKUPS.is_on:
        folders["Backup disk"] = settings.BACKUPS.folder
    seen = set()
    for name, folder in folders.items():
        try:
            device, usage = _look_at(folder)
        except OSError as error:
            yield StatusLine(name, f"It cannot be read: {error.strerror}.", True)
            continue
        if device not in seen:
            seen.add(device)
            total, _, free = usage
            is_low = free < max(LEAST_BYTES, min(LEAST_SHARE * total, PLENTY_BYTES))
            text = f"{filesizeformat(free)} free of {filesizeformat(total)}."
            yield StatusLine(name, f"Nearly full: {text}" if is_low else text, is_low)


@check
def postgres_version() -> Iterator[StatusLine]:
    if (major := connection.get_database_version()[0]) < OLDEST_MAJOR:
        text = f"Version {major} gets no more security fixes. Restore a backup into a later one."
        yield StatusLine("Postgres", text, True)


@check
def provider_links() -> Iterator[StatusLine]:
    if count := outdated().count():
        text = (
            f"{count} member{pluralize(count)} last signed in under another issuer or client id."
            " The provider may not recognise them until they link it again."
        )
        yield StatusLine("OpenID Connect", text, True)


@check
def push_services() -> Iterator[StatusLine]:
    waiting = Subscription.objects.filter(failures__gte=3, paused_until__gt=timezone.now())
    if services := sorted(set(waiting.values_list("service", flat=True)))[:3]:
        text = f"They keep failing at {', '.join(services)}. Can the worker reach the internet?"
        yield StatusLine("Notifications", text, True)


def _look_at(folder: Path) -> tuple[int, tuple[int, int, int]]:
    """A folder that is yet to be made will be on its parent's disk."""
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    return existing.stat().st_dev, shutil.disk_usage(existing)
