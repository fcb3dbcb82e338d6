"""Talking to a push service: RFC 8030, encrypted as in RFC 8291 and signed as in RFC 8292.

The libraries are imported on first use, so that a process that sends nothing never loads them.
"""

import json
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from notifications.models import SigningKey, Subscription

if TYPE_CHECKING:
    import requests

# It allows no user name, backslash or space, over which parsers disagree about the host.
ENDPOINT = re.compile(
    r"https://([a-z0-9.-]{1,253}(?::[0-9]{1,5})?)/[\w.~%:/?=&+@!$*,;-]*", re.ASCII
)
PATIENCE_SECONDS = 5
HOUR_SECONDS = 60 * 60
# RFC 8292 allows 24. Half of that leaves room for a clock that is wrong.
SIGNATURE_HOURS = 12


@dataclass(frozen=True)
class Push:
    subscription: Subscription
    content: dict[str, Any]
    topic: str
    """A message that the service still holds is replaced by a later one with the same topic."""
    time_to_live: timedelta


@dataclass(frozen=True)
class Answer:
    status: int | None = None
    """None if the service could not be reached, or did not answer in time."""
    retry_after: timedelta = timedelta()


def service_of(endpoint: str) -> str | None:
    """Returns the endpoint's host, with any port, if the site sends to that push service."""
    if match := ENDPOINT.fullmatch(endpoint):
        for known in settings.PUSH_SERVICES:
            if match[1].endswith(known) if known.startswith(".") else match[1] == known:
                return match[1]
    return None


def are_usable_keys(p256dh: str, auth: str) -> bool:
    with suppress(ValueError):
        point, secret = (urlsafe_b64decode(f"{key}==") for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return (len(point), len(secret)) == (65, 16)
    return False


def signing_key() -> SigningKey:
    """Makes the key if there is none. Browsers subscribe to it, so it never changes."""
    if found := SigningKey.objects.first():
        return found
    key = ec.generate_private_key(ec.SECP256R1())
    pem = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, serialization.NoEncryption())
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    made = {
        "private_pem": pem.decode(),
        "public_key": urlsafe_b64encode(point).decode().rstrip("="),
    }
    return SigningKey.objects.get_or_create(pk=1, defaults=made)[0]


def encrypt(text: str, subscription: Subscription, key: SigningKey) -> bytes:
    from webpush import WebPushSubscription

    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    # Only the library's own signature uses the endpoint and the subscriber, and that is dropped.
    browser = WebPushSubscription.model_validate({"endpoint": "https://unused", "keys": keys})
    encrypted: bytes = _library(key.private_pem).get(text, browser, "unused").encrypted
    return encrypted


@lru_cache(maxsize=1)
def _library(private_pem: str) -> Any:
    from webpush import WebPush

    public = serialization.load_pem_private_key(private_pem.encode(), None).public_key()
    public_pem = public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    return WebPush(private_pem.encode(), public_pem)


@lru_cache(maxsize=32)
def _token(private_pem: str, service: str, site: str, hour: int) -> str:
    """The library's token would leave out the service's port, and could not name the site."""
    import jwt

    claims = {
        "aud": f"https://{service}",
        "exp": (hour + SIGNATURE_HOURS) * HOUR_SECONDS,
        "sub": site.replace("http://", "https://"),  # It must be https: or mailto:.
    }
    return jwt.encode(claims, private_pem, "ES256")


def send_all(pushes: list[Push]) -> list[Answer]:
    """Sends them side by side, and waits no more than a few seconds in all."""
    if not pushes:
        return []
    key, pool = signing_key(), ThreadPoolExecutor(len(pushes))
    session = _session(minute=int(time.monotonic()) // 60)
    prepared = [_request(push, key) for push in pushes]
    posts = [pool.submit(_post, session, request) for request in prepared]
    # A socket's timeout covers neither a name lookup nor an answer that comes drop by drop.
    answered = wait(posts, timeout=PATIENCE_SECONDS).done
    pool.shutdown(wait=False)
    return [post.result() if post in answered else Answer() for post in posts]


def _request(push: Push, key: SigningKey) -> dict[str, Any]:
    to, hour = push.subscription, int(time.time()) // HOUR_SECONDS
    token = _token(key.private_pem, to.service, to.subscriber.site, hour)
    headers = {
        "Authorization": f"vapid t={token}, k={key.public_key}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int(push.time_to_live.total_seconds()))),
        "Topic": push.topic,
    }
    body = encrypt(json.dumps(push.content, ensure_ascii=False), to, key)
    return {"url": to.endpoint, "headers": headers, "data": body}


@lru_cache(maxsize=1)
def _session(minute: int) -> "requests.Session":
    """Connections are used again for a minute. An older one may have died in silence."""
    import requests

    session = requests.Session()
    session.mount("https://", requests.adapters.HTTPAdapter(pool_maxsize=32))
    session.auth = lambda request: request  # Otherwise a .netrc file could replace the signature.
    return session


def _post(session: "requests.Session", request: dict[str, Any]) -> Answer:
    try:
        response = session.post(**request, timeout=PATIENCE_SECONDS, allow_redirects=False)
    except (OSError, ValueError):  # Every error of requests is one of these.
        return Answer()
    return Answer(response.status_code, _delay(response.headers.get("Retry-After", "")))


def _delay(retry_after: str) -> timedelta:
    """The header holds a number of seconds, or a date."""
    if re.fullmatch(r"[0-9]{1,9}", retry_after):
        return timedelta(seconds=int(retry_after))
    moment = parse_http_date_safe(retry_after)
    return timedelta(seconds=moment - timezone.now().timestamp() if moment else 0)
