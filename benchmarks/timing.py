import statistics
import time
from collections.abc import Callable


def seconds(action: Callable[[], object], times: int = 1) -> float:
    """Returns the median time that the action takes."""

    def once() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(times))
