from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from tests.helpers import Person

BEFORE_REVIEWS = {"accounts": "0006", "games": "0004", "social": "0002"}


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_round_and_its_guest_from_before_reviews_open_whole():
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    find = executor.loader.get_migration_by_prefix
    earlier = [(app, find(app, number).name) for app, number in BEFORE_REVIEWS.items()]
    try:
        executor.migrate(earlier)
        old = executor.loader.project_state(earlier).apps
        now = timezone.now()
        player = old.get_model("accounts.Player").objects.create(
            guest_expires_at=now + timedelta(9)
        )
        board = old.get_model("games.Board").objects.create(
            player=player, mode="unlimited", difficulty="easy", secret="3632", started_at=now
        )
        board.guesses.create(turn=1, code="1122", exact=1, misplaced=0, player=player)
    finally:
        MigrationExecutor(connection).migrate(latest)

    session = SessionStore()  # Django's own, as that release used.
    session["guest"] = str(player.pk)
    session.save()
    guest = Person()
    guest.cookies["sessionid"] = session.session_key
    finished = guest.play(guest.read(f"/boards/{board.pk}"), "3632")
    assert [row["after"] for row in guest.review(finished).json()["rows"]] == [256, 1]
