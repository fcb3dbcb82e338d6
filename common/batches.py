from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

M = TypeVar("M", bound=Model)
SIZE = 500


def in_batches(rows: QuerySet[M], order: str) -> Iterator[M]:
    """Unlike `QuerySet.iterator`, it holds no cursor, so its connection can go between batches."""
    rest = rows = rows.order_by(order, "pk")
    while batch := list(rest[:SIZE]):
        yield from batch
        last = getattr(batch[-1], order)
        rest = rows.filter(Q(**{f"{order}__gt": last}) | Q(**{order: last}, pk__gt=batch[-1].pk))
