import os
import re
import secrets
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from hosting import cli, env
from hosting.local.ports import free_port
from tests.services import ROOT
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
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/first", {}),
        ("EMAIL_URL", "pigeon://site:hunter2@127.0.0.1", {}),
        ("EMAIL_URL", "smtp+tls://me:123#hunter2@127.0.0.1", {}),
        ("EMAIL_URL", "smtps://me:hunter2@127.0.0.1:465", {}),
        ("EMAIL_URL", "smtp+tls://", {}),
        ("CODEBREAKER_ENV_FILE", "/no/such/file", {}),
        ("EMAIL_FROM", "nobody", {}),
        ("DATABASE_URL", "psql://me:hunter2@localhost/site?hunter2=1", {}),
        ("DATABASE_URL", "psql://me:hunter2%00@localhost/site", {}),
        ("CODEBREAKER_BACKUP_DATABASE_URL", "postgres://me:hunter2@localhost/site", {}),
        ("CODEBREAKER_OIDC_ISSUER", "", {"CODEBREAKER_OIDC_CLIENT_SECRET": "hunter2"}),
        (
            "CODEBREAKER_OIDC_ISSUER",
            "http://id.example.com",
            {"CODEBREAKER_OIDC_CLIENT_ID": "site", "CODEBREAKER_OIDC_CLIENT_SECRET": "hunter2"},
        ),
        (
            "CODEBREAKER_OIDC_ISSUER",
            "https://login.microsoftonline.com/common/v2.0",
            {"CODEBREAKER_OIDC_CLIENT_ID": "site", "CODEBREAKER_OIDC_CLIENT_SECRET": "hunter2"},
        ),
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
def test_a_wrong_setting_stops_start_up_with_its_name_and_no_password(
    name, value, others, monkeypatch, capfd, caplog
):
    monkeypatch.setattr(os, "environ", os.environ | others | {name: value})
    monkeypatch.setattr(sys, "argv", ["manage.py", "check"])
    monkeypatch.delitem(sys.modules, "config.settings")  # So that the settings are read again.
    with pytest.raises(SystemExit) as stopped:
        cli.main()
    (line,) = stopped.value.code.splitlines()
    assert line.startswith(name)
    assert "hunter2" not in line
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")


def test_a_wrong_setting_is_all_that_a_real_command_prints():
    line = only_line(manage("check", DATABASE_URL="mysql://site:hunter2@127.0.0.1/site"))
    assert line.startswith("DATABASE_URL")
    assert "hunter2" not in line


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"KEPT": "from the shell", "FIRST": ""})

    def load(content):
        (tmp_path / ".env").write_bytes(content)
        env.load_file(tmp_path / ".env")
        return {name: value for name, value in os.environ.items() if "PYTEST" not in name}

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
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


@pytest.mark.parametrize("line", [b"DEBUG on", b"DEBUG", b"hunter2"])
def test_a_broken_line_is_named_by_its_number(load, line):
    with pytest.raises(ImproperlyConfigured, match=r"^Line 3 of .*\.env is not of the form"):
        load(b"FIRST=1\n\n" + line + b"\n")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_is_not_utf_8_is_refused_by_name(load, encoding):
    with pytest.raises(ImproperlyConfigured, match=r"\.env cannot be read\. Save it as UTF-8"):
        load("FIRST=Zoë".encode(encoding))


def test_a_relative_home_is_beside_the_file_that_names_it(load, tmp_path):
    assert load(b"CODEBREAKER_HOME=data")["CODEBREAKER_HOME"] == str(tmp_path / "data")


@pytest.mark.parametrize("value", [b'"hunter2', b'"hunter" 2', b"'hunter2'x"])
def test_misplaced_quotes_are_named_as_the_fault(load, value):
    with pytest.raises(ImproperlyConfigured, match=r"^Line 2 of .* quotes") as caught:
        load(b"FIRST=1\nSECRET_KEY=" + value + b"\n")
    assert "hunter" not in str(caught.value)


@pytest.mark.parametrize("end", ["", "\n", " # the sender\nLAST=1\n"])
def test_a_sender_keeps_its_own_quotes(load, end):
    sender = '"Code, Breaker" <a@b.example>'
    assert load(f"FIRST=1\nEMAIL_FROM='{sender}'{end}".encode())["EMAIL_FROM"] == sender


@pytest.mark.parametrize("name", ["allowed_hosts", "Codebreaker_Https"])
def test_a_setting_in_lower_case_is_refused_by_name(load, name):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .* as {name.upper()}"):
        load(f"{name}=on".encode())


def test_lower_case_names_that_lose_no_setting_are_left_alone(load):
    assert load(b"https_proxy=a\ndebug=b\nDEBUG=off")["https_proxy"] == "a"


def test_a_mistyped_name_of_ours_gets_a_warning(load, caplog):
    load(b"CODEBREAKER_HTTP=on")
    assert caplog.messages[0].startswith("CODEBREAKER_HTTP in ")


@pytest.mark.parametrize("home", ["$HOME/data", "${HOME}/data"])
def test_a_home_with_a_variable_in_it_is_refused_unless_it_is_already_in_use(load, tmp_path, home):
    line = f"CODEBREAKER_HOME={home}".encode()
    with pytest.raises(ImproperlyConfigured, match=r"^CODEBREAKER_HOME .*~"):
        load(line)
    (tmp_path / home).mkdir(parents=True)
    assert load(line)["CODEBREAKER_HOME"] == str(tmp_path / home)


def test_the_known_names_are_the_documented_ones():
    cells = re.findall(r"^\| (`[A-Z_`, ]+`) \|", (ROOT / "docs/hosting.md").read_text(), re.M)
    assert set(re.findall(r"[A-Z_]+", " ".join(cells))) == env.NAMES


def test_earlier_keys_are_a_list_and_one_alone_may_hold_a_comma(monkeypatch):
    for given, keys in ("", []), ("old key", ["old key"]), ("a, b", ["a", "b", "a, b"]):
        monkeypatch.setenv("SECRET_KEY_FALLBACKS", given)
        assert env.keys("SECRET_KEY_FALLBACKS") == keys


@pytest.mark.parametrize("name", ["DATABASE_URL", "CODEBREAKER_BACKUP_DATABASE_URL"])
def test_a_backup_of_a_database_that_is_away_gets_one_line(name, tmp_path):
    away = f"psql://me:hunter2@127.0.0.1:{free_port()}/site"
    line = only_line(manage("backup", tmp_path, **{"DATABASE_URL": away, name: away}))
    assert line.startswith(f"The database in {name} failed")
    assert "hunter2" not in line
