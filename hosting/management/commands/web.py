from typing import Any

from django.core.management.base import CommandParser

from hosting.local.ports import require_free
from hosting.management.commands._listening import ListeningCommand
from hosting.server.daphne import serve


class Command(ListeningCommand):
    help = "Run one daphne process."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--own-port",
            type=int,
            help="share --port with other web processes, and answer alone on this loopback port",
        )

    def handle(self, *args: Any, host: str, port: int, own_port: int | None, **_: Any) -> None:
        if not own_port:
            require_free(host, port)
        serve(host, port, own_port)
