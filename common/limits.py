"""Rate limits, counted in the database so that they hold across processes and without Redis."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from common.models import Usage, digest
from common.refusals import TooFast
from common.wording import Text


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    within: timedelta
    message: Text = TooFast.message

    def spend(self, who: object) -> None:
        if not settings.RATE_LIMITS:
            return
        with self._recent(who) as moments:
            if len(moments) >= self.times:
                raise TooFast(self.message)
            moments.append(timezone.now().timestamp())

    def refund(self, who: object) -> None:
        """Takes back one use. Spending first keeps simultaneous tries within the limit."""
        if not settings.RATE_LIMITS:
            return
        with self._recent(who) as moments:
            del moments[-1:]

    def forget(self, who: object) -> None:
        Usage.objects.filter(key=self._key(who)).delete()

    @contextmanager
    def _recent(self, who: object) -> Iterator[list[float]]:
        with transaction.atomic():
            usage, _ = Usage.objects.select_for_update().get_or_create(key=self._key(who))
            now = timezone.now()
            # One in the future is from before the clock was set back.
            since, until = (now - self.within).timestamp(), (now + self.within).timestamp()
            usage.moments = [moment for moment in usage.moments if since < moment < until]
            yield usage.moments
            usage.expires_at = now + self.within
            usage.save()

    def _key(self, who: object) -> str:
        return digest(self.name, str(who))
