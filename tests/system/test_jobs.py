import os
import signal

import psycopg

from common.jobs import SCHEDULE
from tests.helpers import wait_for
from tests.system.site import Visitor

BLOCKED = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE %s"


def test_a_real_worker_ranks_results_and_survives_being_killed_halfway(site):
    player = Visitor(site.start().url).sign_up("willow")

    def win(wrong_guesses):
        board = player.call("/boards", mode="unlimited")
        ((secret,),) = site.query("SELECT secret FROM games_board WHERE id = %s", board["id"])
        wrong = "1111" if secret != "1111" else "2222"
        for turn, code in enumerate([*[wrong] * wrong_guesses, secret], start=1):
            board = player.call(f"/boards/{board['id']}/guesses", turn=turn, code=code)
        return board["points"]

    def best():
        return [entry["value"] for entry in player.get("/api/leaderboards/best").json()["entries"]]

    wait_for(lambda: site.query("SELECT count(*) FROM config_jobrun")[0][0] == len(SCHEDULE), 60)
    first = win(3)
    wait_for(lambda: best() == [first], 60)

    with psycopg.connect(site.home.service_urls()["DATABASE_URL"]) as obstacle:
        # The job takes the change off its list, and only then writes to this table.
        obstacle.execute("LOCK leaderboards_entry IN SHARE MODE")
        second = win(1)
        wait_for(lambda: site.query(BLOCKED, "%leaderboards_entry%"), 60)
        assert best() == [first]
        os.killpg(site.pid("worker"), signal.SIGKILL)
        assert best() == [first]
    wait_for(lambda: best() == [second], 60)
