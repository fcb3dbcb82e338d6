from typing import Any

from django.core.management.base import CommandParser

from hosting import cli, service_settings
from hosting.local.home import Home
from hosting.local.site import run_site
from hosting.management.commands._listening import ListeningCommand
from hosting.server.preload import preload


class Command(ListeningCommand):
    help = "Run the whole site: Postgres and Redis (unless given), web, worker and beat."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--web",
            type=int,
            choices=range(1, 65),
            metavar="N",
            help="how many web processes; by default, one for each core",
        )

    def handle(self, *args: Any, host: str, port: int, web: int | None, **options: Any) -> None:
        # Django's settings stay unread until `preload`, when the services' addresses are known.
        home, database = Home.from_environment(), service_settings.conninfo("DATABASE_URL")
        run_site(home, host, port, web, database, preload=preload, run_command=cli.run)
