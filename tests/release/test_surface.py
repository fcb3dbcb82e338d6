"""What a release offered to programs and hosts is still there. Additions pass."""

import copy
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.urls import Resolver404, resolve

from tests.release import surface
from tests.release.breaks import Api, lost
from tests.services import ROOT

RECORDS = sorted(Path(__file__).parent.glob("*/surface.json"))
assert RECORDS


@pytest.fixture(params=RECORDS, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text())


@pytest.fixture(scope="module")
def today():
    return json.loads(json.dumps(surface.describe()))


def leads_somewhere(address):
    try:
        return resolve(address).func.__name__ != "catch_all_view"
    except Resolver404:
        return False


def test_every_address_still_leads_somewhere(released):
    assert [address for address in released["addresses"] if not leads_somewhere(address)] == []
    assert not any(map(leads_somewhere, ["/nowhere/", "/admin/social/nothing/"]))


@pytest.mark.parametrize("part", ["admin_acts", "commands", "permissions"])
def test_nothing_is_gone_or_of_another_type(released, today, part):
    assert list(lost(released[part], today[part])) == []


def test_the_api_takes_and_answers_what_it_did(released, today):
    assert list(Api(released["api"], today["api"]).breaks()) == []


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (lambda s: s["BoardOut"]["properties"].pop("seconds"), "seconds is gone"),
        (
            lambda s: s["RowOut"]["properties"].update(code={"type": "integer"}),
            "may now be integer",
        ),
        (lambda s: s["GuessIn"]["required"].append("why"), "why is now required"),
        (lambda s: s["NewRoomIn"]["properties"]["kind"]["enum"].pop(), "takes fewer values"),
        (lambda s: s["BoardOut"]["properties"].update(more={"type": "string"}), None),
        (lambda s: s["NewRoomIn"]["properties"]["kind"]["enum"].append("party"), None),
    ],
)
def test_a_break_in_the_api_is_noticed_and_an_addition_is_not(released, change, found):
    changed = copy.deepcopy(released["api"])
    change(changed["components"]["schemas"])
    breaks = list(Api(released["api"], changed).breaks())
    assert found in breaks[0] if found else breaks == []


def test_every_variable_still_has_its_effect(tmp_path):
    effects = [
        ("CODEBREAKER_HOME", str(tmp_path), "str(HOME.path)", str(tmp_path)),
        ("DATABASE_URL", "postgres://a:b@db.example/site", "DATABASES['default']['NAME']", "site"),
        ("REDIS_URL", "redis://cache.example/3", "'cache.example' in CELERY_BROKER_URL", True),
        ("SECRET_KEY", "0123456789" * 5, "SECRET_KEY", "0123456789" * 5),
        ("ALLOWED_HOSTS", "a.example,b.example", "ALLOWED_HOSTS", ["a.example", "b.example"]),
        ("CODEBREAKER_HTTPS", "on", "SECURE_SSL_REDIRECT", True),
        ("CODEBREAKER_PROXY_COUNT", "2", "PROXY_COUNT", 2),
        (
            "CODEBREAKER_LOG_REQUESTS",
            "on",
            "LOGGING['loggers']['codebreaker.requests']['level']",
            "INFO",
        ),
        (
            "EMAIL_URL",
            "smtp+tls://a:b@mail.example:587",
            "[EMAIL_HOST, EMAIL_USE_TLS]",
            ["mail.example", True],
        ),
        ("EMAIL_FROM", "play@a.example", "DEFAULT_FROM_EMAIL", "play@a.example"),
        ("CODEBREAKER_RATE_LIMITS", "off", "RATE_LIMITS", False),
    ]

    def settings_given(text, *expressions):
        (tmp_path / "file").write_text(text)
        wanted = ", ".join(expressions)
        script = f"from config.settings import *; import json; print(json.dumps([{wanted}]))"
        bare = {"PATH": os.environ["PATH"], "CODEBREAKER_ENV_FILE": str(tmp_path / "file")}
        return json.loads(
            subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=bare)
        )

    names, values, expressions, expected = zip(*effects, strict=True)
    lines = "".join(f"{name}={value}\n" for name, value in zip(names, values, strict=True))
    assert settings_given(lines, *expressions) == list(expected)
    assert settings_given(f"CODEBREAKER_HOME={tmp_path}\nDEBUG=1", "DEBUG") == [True]
