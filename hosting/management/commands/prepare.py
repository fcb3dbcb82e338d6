import hashlib
import inspect
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.core.management.base import BaseCommand

import ui.bundles
import ui.storage
from notifications.web_push import signing_key

LAST_BUILD = "static.json"


class Command(BaseCommand):
    help = "Migrate the database and build the static files. Run it once for each release."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        signing_key()
        build_static_files()


def build_static_files() -> None:
    """A build takes seconds, so it is skipped if neither its sources nor its output changed."""
    sources = _digest_of_sources()
    if settings.HOME.read(LAST_BUILD) != {"sources": sources, "output": _digest_of_output()}:
        call_command("collectstatic", interactive=False, verbosity=0)
        settings.HOME.write(LAST_BUILD, {"sources": sources, "output": _digest_of_output()})


def _digest_of_sources() -> str:
    """The code that builds the files counts as a source too."""
    files = [
        (name, Path(storage.path(name)))
        for finder in get_finders()
        for name, storage in finder.list([])
    ]
    files += [(each.__name__, Path(inspect.getfile(each))) for each in (ui.bundles, ui.storage)]
    return f"{version('django')} {version('servestatic')} {_digest(files)}"


def _digest_of_output() -> str:
    root = Path(settings.STATIC_ROOT)
    return _digest([(str(path.relative_to(root)), path) for path in root.rglob("*")])


def _digest(files: list[tuple[str, Path]]) -> str:
    digest = hashlib.sha256()
    for name, path in sorted(files):
        if path.is_file():
            digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
