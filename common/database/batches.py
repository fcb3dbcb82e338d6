from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
SIZE = 500


def batches(rows: QuerySet[M], order: str) -> Iterator[list[M]]:
    """Unlike `iterator()`, it holds no cursor, so the connection can close between batches."""
    rest = rows = rows.order_by(order, "pk")
    while batch := list(rest[:SIZE]):
        yield batch
        last = getattr(batch[-1], order)
        rest = rows.filter(**{f"{order}__gte": last}).exclude(**{order: last}, pk__lte=batch[-1].pk)


def in_batches(rows: QuerySet[M], order: str) -> Iterator[M]:
    return chain.from_iterable(batches(rows, order))
