import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.serving import turns


def test_a_form_waits_on_when_other_requests_are_turned_away(monkeypatch):
    monkeypatch.setattr(turns, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(turns, "FORM_WAITS", 1000)

    async def crowd():
        lane, first = turns.Lane(1), turns.Turn()
        await first.take(lane)
        form = asyncio.create_task(turns.Turn().take(lane, is_form=True))
        await asyncio.sleep(0)
        with pytest.raises(turns.Busy):
            await turns.Turn().take(lane)
        first.end()
        await form
        return lane.places.locked()

    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop in this one.
        assert thread.submit(asyncio.run, crowd()).result()
