from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db.migrations.loader import MigrationLoader

from common.models import secret_keys
from hosting.backups.files import restore


class Command(BaseCommand):
    help = "Load a backup into the database. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="even if there are players")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        migrations = set(MigrationLoader(None).disk_migrations)
        if undo := restore(settings.BACKUPS, secret_keys(), file, migrations, replace=replace):
            self.stdout.write(f"What was here before is in {undo}.")
        self.stdout.write(f"Restored {file}. Start the site as usual.")
