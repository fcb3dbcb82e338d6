import os
import secrets
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from tests.system.site import MANAGE, only_line

PUBLIC = {
    "CODEBREAKER_HTTPS": "on",
    "ALLOWED_HOSTS": "play.example.com",
    "SECRET_KEY": secrets.token_hex(32),
}


def manage(*arguments, cwd=None, **variables):
    given = os.environ | variables
    return subprocess.run([*MANAGE, *arguments], cwd=cwd, env=given, capture_output=True, text=True)


def test_the_deployment_check_is_clean_behind_a_proxy_set_up_in_a_dotenv_file(tmp_path):
    check = ["check", "--deploy", "--fail-level=WARNING"]
    usual = {"cwd": tmp_path, "CODEBREAKER_ENV_FILE": ""}
    assert manage(*check, cwd=tmp_path).returncode != 0
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in PUBLIC.items()))
    assert "no issues (0 silenced)" in manage(*check, **usual).stdout


@pytest.mark.parametrize(
    ("name", "value", "others"),
    [
        ("DEBUG", "maybe", {}),
        ("DATABASE_URL", "mysql://site:hunter2@127.0.0.1/site", {}),
        ("DATABASE_URL", "postgres://site:hunter2/x@127.0.0.1/site", {}),
        ("DATABASE_URL", "postgres://site:hunter2@127.0.0.1", {}),
        ("REDIS_URL", "127.0.0.1:6379", {}),
        ("EMAIL_URL", "pigeon://site:hunter2@127.0.0.1", {}),
        ("EMAIL_URL", "smtp+tls://me:123#hunter2@127.0.0.1", {}),
        ("EMAIL_URL", "smtps://me:hunter2@127.0.0.1:465", {}),
        ("EMAIL_URL", "smtp+tls://", {}),
        ("CODEBREAKER_ENV_FILE", "/no/such/file", {}),
        ("EMAIL_FROM", "nobody", {}),
        ("ALLOWED_HOSTS", "https://me:hunter2@play.example.com", {}),
        ("ALLOWED_HOSTS", "localhost, play.example.com:8000", {}),
        ("CODEBREAKER_RATE_LIMITS", "of", {}),
        ("CODEBREAKER_PROXY_COUNT", "-1", {}),
        ("CODEBREAKER_PROXY_COUNT", "0", PUBLIC),
        ("ALLOWED_HOSTS", "", PUBLIC),
        ("SECRET_KEY", "hunter2", PUBLIC),
        ("DEBUG", "on", PUBLIC),
    ],
)
def test_a_wrong_setting_stops_start_up_with_its_name_and_no_password(name, value, others):
    line = only_line(manage("check", **others | {name: value}))
    assert line.startswith(name)
    assert "hunter2" not in line


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"KEPT": "from the shell", "FIRST": ""})

    def load(content):
        (tmp_path / ".env").write_bytes(content)
        environment.load_file(tmp_path / ".env")
        return {name: value for name, value in os.environ.items() if "PYTEST" not in name}

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_dotenv_file_is_read_as_people_write_it(load, encoding, newline):
    lines = [
        "FIRST=plain",
        "",
        "# a comment",
        "  SPACED = two words  ",
        'export DOUBLE="Zoë <a@example.com>" # why',
        "SINGLE='a#b ${HOME} c='",
        "KEPT=from the file",
    ]
    assert load(newline.join(lines).encode(encoding)) == {
        "FIRST": "plain",
        "SPACED": "two words",
        "DOUBLE": "Zoë <a@example.com>",
        "SINGLE": "a#b ${HOME} c=",
        "KEPT": "from the shell",
    }


@pytest.mark.parametrize("line", [b"DEBUG on", b"DEBUG", b'SECRET_KEY="hunter2'])
def test_a_broken_line_is_named_by_its_number(load, line):
    with pytest.raises(ImproperlyConfigured, match=r"^Line 3 of .*\.env is not of the form"):
        load(b"FIRST=1\n\n" + line + b"\n")


def test_a_relative_home_is_beside_the_file_that_names_it(load, tmp_path):
    assert load(b"CODEBREAKER_HOME=data")["CODEBREAKER_HOME"] == str(tmp_path / "data")
