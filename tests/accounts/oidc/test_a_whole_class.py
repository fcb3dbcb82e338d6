from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.accounts.oidc.provider import running
from tests.helpers import Server, wait_for
from tests.release.site import real_time
from tests.system.site import Visitor

PUPILS, AT_A_TIME = 20, 4


@pytest.mark.system
def test_a_class_waits_for_a_slow_provider_and_nobody_else_does(
    transactional_db, clock_file, set_clock
):
    set_clock(datetime.fromtimestamp(real_time(), UTC))  # The cache goes by the real clock.
    with (
        running() as provider,
        Server(clock_file, **provider.variables) as site,
        ThreadPoolExecutor(PUPILS) as threads,
    ):
        player, *pupils = (Visitor(site.url) for _ in range(PUPILS + 1))
        board, provider.delay = player.begin_a_round(), 0.6
        leaving = threads.map(lambda pupil: pupil.submit("/accounts/provider/"), pupils)
        ways_back = [provider.follow(page) for page in leaving]
        assert provider.discoveries <= AT_A_TIME

        provider.answers_tokens.clear()
        pages = threads.map(Visitor.get, pupils, ways_back)
        try:
            wait_for(lambda: len(provider.token_requests) >= AT_A_TIME)
            assert player.sees(board)
            assert len(provider.token_requests) == AT_A_TIME
        finally:
            provider.answers_tokens.set()
        assert {page.headers.get("Location") for page in pages} == {"/accounts/provider/name/"}
