from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.utils import timezone

from config.local.backups import back_up


class Command(BaseCommand):
    help = "Write the private database and the secret key to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", default=".", type=Path, help="or a folder for it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.is_dir():
            file /= f"codebreaker-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
        back_up(settings.HOME, settings.SECRET_KEY, file.absolute())
        self.stdout.write(f"Backed up to {file}. It holds secrets, so keep it private.")
