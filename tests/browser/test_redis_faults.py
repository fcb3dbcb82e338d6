import os
import signal

import pytest
from playwright.sync_api import expect

from config.local.home import Home
from config.local.ports import free_port
from config.local.redis import Redis
from config.local.supervisor import Supervisor
from tests.helpers import Server, at_once, share_board, wait_for


@pytest.fixture
def own_redis(tmp_path):
    home = Home(tmp_path)
    with Supervisor(home) as supervisor:
        redis = Redis(home, free_port())
        supervisor.start(redis.child())
        supervisor.wait_until_ready()
        yield redis, supervisor


def test_screens_come_right_through_a_redis_outage(new_tab, owner, friend, own_redis, clock_file):
    redis, supervisor = own_redis
    (room,) = at_once(lambda: share_board(owner, friend))
    with Server(clock_file, REDIS_URL=redis.url) as server:
        host, visitor = (
            new_tab(base_url=server.url).be(person).visit(f"/rooms/{room['id']}/")
            for person in (owner, friend)
        )
        host.expect_text("2 here")
        stopped = supervisor.runs["Redis"].process
        os.kill(stopped.pid, signal.SIGKILL)
        host.guess("1122")
        expect(visitor.rows).to_have_count(1, timeout=30_000)

        wait_for(
            lambda: supervisor.restart_the_dead() or supervisor.runs["Redis"].process != stopped
        )
        supervisor.wait_until_ready()
        visitor.guess("3344")
        expect(host.rows).to_have_count(2, timeout=30_000)

        def draft_gets_through():  # Drafts travel through Redis alone.
            visitor.press("Backspace", "5")
            host.page.wait_for_timeout(500)
            return host.page.get_by_role("img", name="is building purple").is_visible()

        wait_for(draft_gets_through, 30)
