"""EMAIL_URL and EMAIL_FROM, against a real SMTP server."""

import email.policy
import re
import ssl
from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import get_connection, send_mail

from hosting import service_settings
from hosting.local.ports import LOOPBACK, free_port
from tests.helpers import Server, member
from tests.hosting.settings.test_settings import PUBLIC

LOGIN = "site%40example.com:p+ss%2Fword"


@pytest.fixture
def read(monkeypatch):
    def read(url, sender=""):
        monkeypatch.setenv("EMAIL_URL", url)
        monkeypatch.setenv("EMAIL_FROM", sender)
        return service_settings.read_mail(default_url="consolemail://")

    return read


@pytest.fixture
def post_office(tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(LOOPBACK).configure_cert(context)
    office = SimpleNamespace(logins=[], letters=[], authority=str(tmp_path / "authority.pem"))
    authority.cert_pem.write_to_path(office.authority)

    def sign_in(server, session, envelope, mechanism, given):
        office.logins.append((given.login, given.password))
        return AuthResult(success=True)

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
            office.letters.append(letter)
            return "250 OK"

    def open_for(scheme):
        """It takes a password with or without TLS, so a careless client would give one."""
        tls = {"smtp+tls": {"tls_context": context}, "smtp+ssl": {"ssl_context": context}}
        options = {"authenticator": sign_in, "auth_require_tls": False, **tls.get(scheme, {})}
        server = Controller(Inbox(), LOOPBACK, free_port(), server_hostname="mail", **options)
        server.start()
        running.callback(server.stop)
        return f"{scheme}://{LOGIN}@{LOOPBACK}:{server.port}"

    office.open_for = open_for
    with ExitStack() as running:
        yield office


@pytest.fixture
def send(read, settings):
    def send(url):
        for name, value in read(url).items():
            setattr(settings, name, value)
        # Django leaves the socket open when it fails to start TLS.
        with closing(get_connection()) as connection:
            send_mail("Hello", "A letter", None, ["player@example.com"], connection=connection)

    return send


@pytest.mark.parametrize(
    ("url", "port", "protection"),
    [
        ("smtp://me:pass@mail.example.com:587", 587, "TLS"),
        ("smtp://me:pass@mail.example.com", 25, "TLS"),
        ("smtp://me:pass@localhost:587", 587, "TLS"),
        ("smtp+tls://me:pass@mail.example.com", 587, "TLS"),
        ("smtps://me:pass@mail.example.com", 587, "TLS"),
        ("smtp+tls://mail.example.com:2525", 2525, "TLS"),
        ("smtp+ssl://me:pass@mail.example.com", 465, "SSL"),
        ("smtp://mail.example.com", 25, None),
        ("smtp://me:pass@localhost:1025", 1025, "TLS"),
        ("smtp://me:pass@relay?email_use_tls=False", 25, None),
    ],
)
def test_a_url_gets_its_usual_port_and_protects_its_password(read, url, port, protection):
    found = read(url)
    used = [name for name in ("TLS", "SSL") if found[f"EMAIL_USE_{name}"]]
    assert (found["EMAIL_PORT"], used) == (port, [protection] if protection else [])


@pytest.mark.parametrize("sender", ["Code, Breaker <a@b.example>", "a@b.example c@d.example", "a@"])
def test_a_sender_that_could_not_be_sent_is_refused(read, sender):
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_FROM must look like"):
        read("smtp://mail.example.com", sender)


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_goes_only_to_a_server_that_is_trusted(post_office, send, monkeypatch, scheme):
    url = post_office.open_for(scheme)
    with pytest.raises(ssl.SSLCertVerificationError):
        send(url)
    assert post_office.logins == []
    monkeypatch.setenv("SSL_CERT_FILE", post_office.authority)
    send(url)
    assert post_office.logins == [(b"site@example.com", b"p+ss/word")]
    assert [letter["Subject"] for letter in post_office.letters] == ["Hello"]


def test_a_server_that_offers_no_tls_gets_no_password(post_office, send):
    with pytest.raises(OSError, match="STARTTLS"):
        send(post_office.open_for("smtp"))
    assert post_office.logins == []


def test_behind_a_proxy_a_reset_link_names_the_public_site_and_works(
    post_office, transactional_db, clock_file
):
    address = {"email": "willow@example.com"}
    EmailAddress.objects.create(user=member("willow").user, verified=True, primary=True, **address)
    mail = {
        "EMAIL_URL": post_office.open_for("smtp+tls"),
        "EMAIL_FROM": '"Code Breaker" <play@example.com>',
        "SSL_CERT_FILE": post_office.authority,
    }
    site, token = "https://play.example.com", "t" * 32
    forwarded = {"Host": "play.example.com", "X-Forwarded-Proto": "https", "Origin": site}
    headers = forwarded | {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    with Server(clock_file, **PUBLIC, **mail) as public:
        httpx.post(f"{public.url}/accounts/password/reset/", data=address, headers=headers)
        (letter,) = post_office.letters
        assert letter["From"].addresses[0].addr_spec == "play@example.com"
        (link,) = re.findall(r"\S+/reset/key/\S+", letter.get_body("plain").get_content())
        assert link.startswith(f"{site}/accounts/")
        opened = httpx.get(link.replace(site, public.url), headers=headers)
        assert opened.headers["Location"].endswith("-set-password/")
