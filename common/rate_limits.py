"""Rate limits, counted in the database so that they hold across processes and without Redis."""

import ipaddress
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from common.errors import TooFast
from common.models import Usage, digest
from common.text import Text


@dataclass(frozen=True)
class RateLimit:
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
        """Takes back one use. Spending and then refunding keeps simultaneous tries in the limit."""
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
            # A use can lie in the future if the clock has been set back.
            since, until = (now - self.within).timestamp(), (now + self.within).timestamp()
            usage.moments = [moment for moment in usage.moments if since < moment < until]
            yield usage.moments
            usage.expires_at = now + self.within
            usage.save()

    def _key(self, who: object) -> str:
        return digest(self.name, str(who))


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy appends one entry. Any before those came from the client, unchecked."""
    hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()] + [peer]
    seen = hops[-1 - settings.PROXY_COUNT] if len(hops) > settings.PROXY_COUNT else peer
    if with_port := re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", seen):
        seen = with_port[1] or with_port[2]
    try:
        address = ipaddress.ip_address(seen)
    except ValueError:
        return peer
    if isinstance(address, ipaddress.IPv6Address):
        # One household has a whole /64.
        network = ipaddress.IPv6Network((int(address), 64), strict=False)
        return str(address.ipv4_mapped or network.network_address)
    return str(address)


def address_of(request: HttpRequest) -> str:
    return client_address(request.META["REMOTE_ADDR"], request.headers.get("X-Forwarded-For", ""))
