"""Where a request comes from, for limits by address."""

import ipaddress
import re

from django.conf import settings
from django.http import HttpRequest


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy adds one entry on the right. The rest are the client's own claims."""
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
