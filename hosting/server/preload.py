"""Loads what the web processes and the workers need, so that forks of `up` share one copy."""

import gc
import os
from importlib import import_module

import django
from django.conf import settings

# Nothing here may open a connection, start a thread or read the built static files. That rules
# out config.asgi, and daphne.server, which makes its event loop when it is imported.
LIBRARIES = [
    "celery.apps.worker",
    "celery.beat",
    "celery.concurrency.prefork",
    "celery.worker.consumer",
    "channels_redis.pubsub",
    "daphne.http_protocol",
    "daphne.ws_protocol",
    "kombu.transport.redis",
    "servestatic",
    "social.routing",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
]


def preload() -> None:
    gc.disable()  # Collecting would only slow the imports.
    django.setup()
    for module in settings.ROOT_URLCONF, *LIBRARIES:
        import_module(module)
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `prepare` runs Django's checks for them all.
    # A collection writes to every object that it visits, and a fork copies what it writes to.
    gc.freeze()
    gc.enable()
