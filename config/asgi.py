import asyncio
import os
from importlib import import_module
from typing import Any

from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

django_application = get_asgi_application()
sockets = import_module("social.routing").sockets  # It needs the models, so not at the top.

# Loaded now, rather than while the first player waits.
import_module(settings.ROOT_URLCONF)
get_channel_layer()

# Django gives every request a thread. More threads than connections would only queue.
turns = asyncio.Semaphore(settings.CONCURRENT_REQUESTS)


async def pages(scope: Any, receive: Any, send: Any) -> None:
    async with turns:
        await django_application(scope, receive, send)


def with_static_files(app: Any) -> Any:
    if settings.DEBUG:
        return ASGIStaticFilesHandler(app)
    return ServeStaticASGI(
        app,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    )


application = ProtocolTypeRouter({"http": with_static_files(pages), "websocket": sockets})
