"""The OpenID Connect provider, if the host names one."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from config.host import environment as env
from config.host.mail_settings import THIS_MACHINE

ISSUER, CLIENT_ID, SECRET, NAME = (
    f"CODEBREAKER_OIDC_{part}" for part in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET", "NAME")
)
DISCOVERY = "/.well-known/openid-configuration"
LONGEST_ISSUER = 200
# These are no issuers: their tokens each name the issuer of the person's own tenant.
SHARED_TENANT = re.compile(r"/(common|organizations|consumers)(/|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Provider:
    name: str
    issuer: str
    client_id: str
    secret: str = field(repr=False)


def read() -> Provider | None:
    given = [name for name in (ISSUER, CLIENT_ID, SECRET, NAME) if env.text(name)]
    if not given:
        return None
    for name in ISSUER, CLIENT_ID, SECRET:
        if name not in given:
            raise env.wrong(name, f"must be set when {given[0]} is")
    issuer = env.url(ISSUER, ["https", "http"], "https://id.example.com")
    parts = urlsplit(issuer := issuer.removesuffix(DISCOVERY).rstrip("/"))
    if not parts.hostname or (parts.scheme == "http" and parts.hostname not in THIS_MACHINE):
        raise env.wrong(ISSUER, "must look like https://id.example.com")
    if parts.hostname.startswith("login.microsoftonline.") and SHARED_TENANT.match(parts.path):
        raise env.wrong(
            ISSUER,
            "must name one Microsoft tenant by its id, not common, organizations or consumers:"
            " https://login.microsoftonline.com/TENANT-ID/v2.0",
        )
    if len(issuer) > LONGEST_ISSUER:
        raise env.wrong(ISSUER, f"may have at most {LONGEST_ISSUER} characters")
    return Provider(env.text(NAME) or parts.hostname, issuer, env.text(CLIENT_ID), env.text(SECRET))
