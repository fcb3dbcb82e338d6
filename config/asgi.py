import os
from importlib import import_module
from typing import Any

import django
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

django.setup(set_prefix=False)
# These need the models, so not at the top.
pages = import_module("hosting.server.handler").Handler()
sockets = import_module("social.routing").sockets

# Loaded now, rather than while the first player waits.
import_module(settings.ROOT_URLCONF)
get_channel_layer()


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
