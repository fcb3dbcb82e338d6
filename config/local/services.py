"""Starts whichever of Postgres and Redis the environment does not name."""

import os
from urllib.parse import urlsplit

from config.local.home import Home
from config.local.ports import free_port
from config.local.postgres import Postgres
from config.local.redis import Redis
from config.local.supervisor import Supervisor

SERVICES: dict[str, type[Postgres | Redis]] = {"DATABASE_URL": Postgres, "REDIS_URL": Redis}


def start_services(home: Home, supervisor: Supervisor) -> None:
    """Their URLs are left in the home folder, where the settings of other commands look."""
    urls = home.service_urls()
    for variable, kind in SERVICES.items():
        if not os.environ.get(variable):
            service = kind(home, free_port(urlsplit(urls.get(variable, "")).port or 0))
            supervisor.start(service.child())
            urls[variable] = service.url
    supervisor.wait_until_ready()
    home.keep_service_urls(urls)
