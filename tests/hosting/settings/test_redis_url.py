"""One REDIS_URL must mean the same to /healthz, the sockets and Celery."""

import subprocess

import pytest
import redis
import trustme
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from hosting import service_settings
from hosting.local.ports import LOOPBACK, free_port, is_listening
from hosting.local.redis import Redis
from tests.helpers import wait_for
from tests.hosting.settings.test_settings import manage

TRY_EACH_CLIENT = """
from asgiref.sync import async_to_sync
from common import jobs
from hosting.server import health
from social.live import broadcasts

def publishes():
    broadcasts.breaker.reset()
    async_to_sync(broadcasts.send)("group", {"type": "changed"})
    return not broadcasts.breaker.is_open

def queues():
    jobs.breaker.reset()
    return jobs.enqueue("games.tasks.find_hint")

# On a busy machine, a first handshake can outlast a client's short patience.
broadcasts.PATIENCE_SECONDS = 20
clients = [lambda: health._redis() == "ok", publishes, queues]
print(*(any(client() for _ in range(3)) for client in clients))
"""


@pytest.fixture(scope="module")
def tls_redis(tmp_path_factory):
    folder, port, authority = tmp_path_factory.mktemp("redis"), free_port(), trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(folder / "own.pem")
    options = (
        f"--bind {LOOPBACK} --port 0 --tls-port {port} --tls-auth-clients no --requirepass a/b"
        " --tls-cert-file own.pem --tls-key-file own.pem"
    )
    program = Redis(settings.HOME, port).server
    with subprocess.Popen(
        ["redis-server", *options.split()], executable=program, cwd=folder
    ) as server:
        try:
            wait_for(lambda: is_listening(LOOPBACK, port))
            yield {"port": port, "trusted": f"ssl_ca_certs={folder / 'authority.pem'}"}
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("address", "is_reached"),
    [
        ("127.0.0.1:{port}/0", False),
        ("localhost:{port}/0?{trusted}", False),
        ("127.0.0.1:{port}/3/?{trusted}&socket_timeout=5&health_check_interval=9", True),
        ("localhost:{port}/?ssl_cert_reqs=none", True),
    ],
    ids=["unknown authority", "another name", "options", "no checks"],
)
def test_all_three_clients_agree(tls_redis, address, is_reached):
    url = f"rediss://:a%2Fb@{address.format(**tls_redis)}"
    tried = manage("shell", "--no-imports", "-c", TRY_EACH_CLIENT, REDIS_URL=url)
    assert tried.stdout.split() == [str(is_reached)] * 3, tried.stderr


@pytest.mark.parametrize(("end", "database"), [("", 0), ("/", 0), ("/2/", 2), ("/0?db=5", 5)])
def test_every_client_gets_the_same_database(monkeypatch, end, database):
    monkeypatch.setenv("REDIS_URL", f"redis://cache{end}")
    found = service_settings.read_redis(default_url="")
    assert found.broker_url == f"redis://cache/{database}"
    assert redis.Redis.from_url(found.url).get_connection_kwargs().get("db", 0) == database


@pytest.mark.parametrize(
    ("scheme", "option"),
    [
        ("redis", "ssl_cert_reqs=none"),
        ("redis", "socket_timeout=soon"),
        ("redis", "socket_timeout=0"),
        ("redis", "decode_responses=true"),
        ("rediss", "ssl_cert_reqs=maybe"),
        ("rediss", "ssl_cert_reqs=CERT_NONE"),
        ("rediss", "ssl_check_hostname=maybe"),
        ("rediss", "ssl_check_hostname=off"),  # redis-py would read it as true.
        ("rediss", "ssl_ca_certs=/no/such/file"),
    ],
)
def test_an_option_that_would_break_a_client_is_refused_by_name(monkeypatch, scheme, option):
    monkeypatch.setenv("REDIS_URL", f"{scheme}://cache/0?{option}")
    with pytest.raises(ImproperlyConfigured, match=f"^REDIS_URL .*{option.partition('=')[0]}"):
        service_settings.read_redis(default_url="")
