from collections.abc import Iterable
from typing import Any

from django.db.models import F, Lookup


class KeyAmong(Lookup):
    """Filters like `pk__in`. It sends one array, which is much quicker for hundreds of keys."""

    prepare_rhs = False

    def __init__(self, keys: Iterable[object]) -> None:
        super().__init__(F("pk"), list(keys))

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        key, params = self.process_lhs(compiler, connection)
        return f"{key} = ANY(%s)", [*params, self.rhs]
