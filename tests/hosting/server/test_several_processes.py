from types import SimpleNamespace

import pytest

from common import throttles
from common.errors import TooFast
from common.throttles import SharedThrottle
from hosting.errors import StartError
from hosting.local import site, sizing


@pytest.fixture
def processes(settings, request):
    """The same limit, as each of two web processes has it."""
    settings.WEB_PROCESSES = 2
    return [SharedThrottle(request.node.name, burst=3, per_second=0.001) for _ in range(2)]


def test_a_limit_is_counted_once_across_processes(processes):
    for process in [*processes, processes[0]]:
        process.spend("somebody")
    for process in processes:
        with pytest.raises(TooFast):
            process.spend("somebody")
    processes[1].spend("somebody else")


def test_without_redis_each_process_counts_by_itself(processes, monkeypatch):
    monkeypatch.setattr(throttles.breaker, "allows_call", lambda: False)
    for process in processes * 3:
        process.spend("somebody")
    with pytest.raises(TooFast):
        processes[0].spend("somebody")


@pytest.mark.parametrize(("processes", "size"), [(1, 20), (4, 20), (8, 10), (16, 5)])
def test_the_pools_together_fit_what_postgres_allows(processes, size):
    assert sizing.pool_size(80, processes) == size


def test_more_processes_than_postgres_can_serve_are_refused():
    with pytest.raises(StartError, match="16 web processes at most"):
        sizing.pool_size(80, 17)


@pytest.mark.parametrize(("platform", "processes"), [("linux", "3"), ("darwin", "1")])
def test_only_linux_gets_several_processes(monkeypatch, settings, platform, processes):
    monkeypatch.setattr(sizing, "sys", SimpleNamespace(platform=platform))
    sizes = site._sizes(settings.HOME.service_urls()["DATABASE_URL"], 3)
    assert sizes["CODEBREAKER_WEB_PROCESSES"] == processes
