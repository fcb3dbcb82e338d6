import os
from importlib import import_module
from typing import Any

import django
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.signals import request_finished
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

django.setup(set_prefix=False)
# These import models, so they are loaded after `django.setup`.
pages = import_module("hosting.server.handler").Handler()
sockets = import_module("social.routing").sockets

# These are loaded now, so that the first player does not wait for them.
import_module(settings.ROOT_URLCONF)
get_channel_layer()

if settings.FAULT_MAIL:
    request_finished.connect(import_module("hosting.job_watch").JobWatch(), weak=False)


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
