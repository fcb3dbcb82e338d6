"""Django's mail settings, from EMAIL_URL and EMAIL_FROM."""

from typing import Any
from urllib.parse import urlsplit

from django.core.mail.message import sanitize_address
from environ import Env

from config.host import environment as env

EXAMPLE = "smtp+tls://user:pass@host:587"
USUAL_PORTS = {"smtp": 25, "smtps": 587, "smtp+tls": 587, "smtp+ssl": 465}
THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}


def read(*, default_url: str) -> dict[str, Any]:
    url = env.url("EMAIL_URL", Env.EMAIL_SCHEMES, EXAMPLE)
    found = Env.email_url_config(url or default_url)
    found["DEFAULT_FROM_EMAIL"] = env.text("EMAIL_FROM") or "Code Breaker <codebreaker@localhost>"
    if "@" not in found["DEFAULT_FROM_EMAIL"]:
        raise env.wrong("EMAIL_FROM", "must hold an e-mail address")
    if (scheme := urlsplit(url).scheme) in USUAL_PORTS:
        _check_sender(found["DEFAULT_FROM_EMAIL"])
        found |= _server(scheme, found)
    return dict(found)


def _server(scheme: str, given: dict[str, Any]) -> dict[str, Any]:
    host, port = given["EMAIL_HOST"], given["EMAIL_PORT"] or USUAL_PORTS[scheme]
    if not host:
        raise env.wrong("EMAIL_URL", f"must name a mail server, as in {EXAMPLE}")
    if port == 465 and scheme != "smtp+ssl":
        raise env.wrong("EMAIL_URL", "must begin with smtp+ssl:// for port 465")
    use_ssl = _switch(given, "EMAIL_USE_SSL", default=False)
    needs_tls = port == 587 or host not in THIS_MACHINE
    protects_password = bool(given["EMAIL_HOST_PASSWORD"]) and needs_tls and not use_ssl
    use_tls = _switch(given, "EMAIL_USE_TLS", default=protects_password)
    if use_tls and use_ssl:
        raise env.wrong("EMAIL_URL", "must ask for either TLS or SSL, not both")
    return {"EMAIL_PORT": port, "EMAIL_USE_TLS": use_tls, "EMAIL_USE_SSL": use_ssl}


def _switch(given: dict[str, Any], option: str, *, default: bool) -> bool:
    return env.switch_in_url("EMAIL_URL", option.lower(), given.get(option, default))


def _check_sender(sender: str) -> None:
    try:
        sanitize_address(sender, "utf-8")
    except ValueError:
        raise env.wrong("EMAIL_FROM", 'must look like "Code Breaker" <play@example.com>') from None
