from typing import Any

from django.conf import settings

from config.local.site import run_site
from config.management.commands._listening import ListeningCommand


class Command(ListeningCommand):
    help = "Run the whole site: Postgres and Redis (unless given), web, worker and beat."

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        run_site(settings.HOME, host, port)
