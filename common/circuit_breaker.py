import time


class CircuitBreaker:
    """Open, it fails calls to a service at once, but lets one try after each pause."""

    def __init__(self, pause_seconds: float) -> None:
        self.pause_seconds = pause_seconds
        self.retry_at: float | None = None

    @property
    def is_open(self) -> bool:
        return self.retry_at is not None

    def allows_call(self) -> bool:
        if self.retry_at is None:
            return True
        if time.monotonic() < self.retry_at:
            return False
        self.trip()  # The breaker stays open for the others while this caller tries.
        return True

    def trip(self) -> None:
        self.retry_at = time.monotonic() + self.pause_seconds

    def reset(self) -> None:
        self.retry_at = None
