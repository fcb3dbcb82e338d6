from typing import Any

from config.local.ports import require_free
from config.management.commands._listening import ListeningCommand
from config.serving.server import serve


class Command(ListeningCommand):
    help = "Run one daphne process."

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        require_free(host, port)
        serve(host, port)
