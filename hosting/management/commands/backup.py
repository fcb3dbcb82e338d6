from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from common.models import secret_keys
from hosting.backups.files import back_up
from hosting.backups.store import dated_name


class Command(BaseCommand):
    help = "Write the database and the secret key to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", default=".", help="or a folder for it")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        target = Path(file).expanduser().absolute()
        if target.is_dir() or file.endswith("/"):
            target /= dated_name("codebreaker")
        back_up(settings.BACKUPS, secret_keys(), target)
        self.stdout.write(f"Backed up to {target}. It holds secrets, so keep it private.")
