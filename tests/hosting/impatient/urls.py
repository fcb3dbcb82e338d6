from itertools import count

from django.db import connection, transaction
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path

from common.database import base
from config import urls
from config.urls import handler400, handler500  # noqa: F401
from hosting.server import backpressure, concurrency, daphne

base.STATEMENT_SECONDS = 2
backpressure.UNREAD_SECONDS = 2
concurrency.WAIT_SECONDS = 0.5
concurrency.STUCK_SECONDS = 3  # Long enough for daphne to cancel an abandoned request twice.
concurrency.streams = concurrency.RequestQueue(2)

daphne.CLOSE_SECONDS = 0

parts_made = count()
hoard = []


def slow(request):
    """Holds its connection for as long as a test holds the lock, past any statement's limit."""
    with connection.cursor() as cursor:
        while True:
            cursor.execute("SELECT pg_sleep(0.05), pg_try_advisory_xact_lock_shared(1)")
            if cursor.fetchone()[1]:
                return HttpResponse()


def stream(request):
    def parts():
        with transaction.atomic(), connection.cursor() as cursor:
            for _ in range(int(request.GET["parts"])):
                next(parts_made)
                cursor.execute("SELECT repeat('x', 65536)")
                yield cursor.fetchone()[0]
            if "fail" in request.GET:
                raise RuntimeError("A stream broke on purpose.")

    return StreamingHttpResponse(parts())


def leak(request):
    connection.pool.open()
    if request.GET:
        hoard.extend(connection.pool.getconn(15) for _ in range(connection.pool.max_size))
    while hoard and not request.GET:
        connection.pool.putconn(hoard.pop())
    return HttpResponse()


def figures(request):
    connection.close()
    pool = connection.pool.get_stats()
    lent = pool["pool_size"] - pool["pool_available"]
    return JsonResponse({"lent": lent, "parts": next(parts_made)})


urlpatterns = [
    *(path(view.__name__, view) for view in (slow, stream, leak, figures)),
    path("large", lambda request: HttpResponse(b"x" * 3_000_000)),
    *urls.urlpatterns,
]
