"""The parts of the Docker files that must agree with each other."""

import re

import yaml

from tests.services import ROOT

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def test_the_web_processes_know_how_many_they_are():
    web = SERVICES["web"]
    assert web["environment"]["CODEBREAKER_WEB_PROCESSES"] == web["deploy"]["replicas"]


def test_an_upgrade_pulls_every_image():
    for name, service in SERVICES.items():
        assert service.get("pull_policy") == "always" or service["build"]["pull"], name


def test_backups_have_the_servers_own_pg_dump_and_outlast_their_containers():
    dockerfile = (ROOT / "deploy/Dockerfile").read_text()
    major = re.match(r"postgres:(\d+)", SERVICES["postgres"]["image"])[1]
    assert f"postgresql-client-{major} " in dockerfile
    home = re.search(r"CODEBREAKER_HOME=(\S+)", dockerfile)[1]
    assert SERVICES["migrate"]["volumes"] == SERVICES["worker"]["volumes"] == [f"site:{home}"]
