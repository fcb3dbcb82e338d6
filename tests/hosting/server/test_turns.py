import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from hosting.server import concurrency
from tests.helpers import on_one_line


def run(crowd):
    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop in this one.
        return thread.submit(asyncio.run, crowd()).result()


async def pass_through(lane, **options):
    async with lane.turn(**options):
        return "served"


def test_a_form_waits_on_when_other_requests_are_turned_away(monkeypatch):
    monkeypatch.setattr(concurrency, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(concurrency, "FORM_WAITS", 1000)

    async def crowd():
        lane = concurrency.RequestQueue(1)
        async with lane.turn():
            form = asyncio.create_task(pass_through(lane, is_form=True))
            with pytest.raises(concurrency.Busy):
                await pass_through(lane)
        return await form

    assert run(crowd) == "served"


def test_a_full_queue_turns_newcomers_away_at_once_and_says_so_once(monkeypatch, caplog):
    monkeypatch.setattr(concurrency, "MOST_WAITING", 3)

    async def crowd():
        lane = concurrency.RequestQueue(1)
        async with lane.turn():
            comers = [asyncio.create_task(pass_through(lane)) for _ in range(6)]
            await asyncio.sleep(0)
            refused = [each.done() and type(each.exception()) for each in comers]
        return refused, await asyncio.gather(*comers[:3]), await pass_through(lane)

    assert run(crowd) == ([False] * 3 + [concurrency.Busy] * 3, ["served"] * 3, "served")
    assert caplog.text.count("Turning requests away") == 1


@pytest.mark.parametrize(("method", "reloads"), [("GET", True), ("POST", False)])
def test_whoever_is_turned_away_is_told_in_their_language_when_to_come_back(method, reloads):
    headers = [(b"accept-language", b"hi"), (b"content-type", b"text/x; charset*=bad''%ff")]
    page = concurrency.refusal_for({"method": method, "path": "/", "headers": headers})
    assert page.status_code == 503
    assert 2 <= int(page["Retry-After"]) <= 6
    assert page.get("Refresh") == (page["Retry-After"] if reloads else None)
    assert '<html lang="hi"' in on_one_line(page)
