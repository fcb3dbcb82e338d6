"""Values that moved to another column or key, and that no release's record holds."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import User
from common.jobs import SCHEDULE
from common.models import JobRun
from moderation.models import Announcement
from social.rooms.models import Room
from tests.helpers import Person, member

BEFORE = [
    ("social", "0015_nights_without_seats"),
    ("moderation", "0002_desk_and_announcements"),
    ("config", "0001_initial"),
]
OLD_TASKS = [
    "accounts.tasks.end_expired_suspensions",
    "common.tasks.forget_expired_counts",
    "config.tasks.back_up_the_database",
    "social.tasks.flag_implausible_play",
    "social.tasks.settle_overdue_races",
]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_races_announcements_and_job_runs_keep_their_values():
    winner, loser, now = member("winner"), member("loser"), timezone.now()
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        executor.migrate(BEFORE)
        old = executor.loader.project_state(BEFORE).apps.get_model
        rooms = old("social.Room").objects
        race = {"kind": "race", "difficulty": "easy", "status": "finished"}
        decided = rooms.create(**race, reason="fewer_guesses")
        decided.seats.create(player_id=winner.user.player.pk, outcome="won", host=True)
        decided.seats.create(
            player_id=loser.user.player.pk, outcome="lost", wants_rematch=True, seen_at=now
        )
        closed = rooms.create(**race | {"status": "closed"}, reason="moderator")
        against_a_bot = rooms.create(**race)
        old("social.Matchup").objects.create(room=against_a_bot, bot=2)
        old("moderation.Announcement").objects.create(
            english="Hello", hindi="नमस्ते", starts_at=now, ends_at=now + timedelta(1)
        )
        for task in OLD_TASKS:
            old("config.JobRun").objects.create(task=task, finished_at=now)
    finally:
        MigrationExecutor(connection).migrate(latest)

    seen = [person.read(f"/rooms/{decided.pk}") for person in (winner, loser)]
    assert [(room["outcome"], room["reason"]) for room in seen] == [
        ("won", "fewer_guesses"),
        ("lost", "fewer_guesses"),
    ]
    assert [player["wants_rematch"] for player in seen[0]["players"]] == [False, True]
    assert "closed by a moderator" in winner.get(f"/rooms/{closed.pk}/").text
    assert Room.objects.get(matchup__with_stranger=True).pk == against_a_bot.pk
    assert Announcement.objects.get().texts == {"en-gb": "Hello", "hi": "नमस्ते"}
    assert JobRun.objects.filter(task__in=SCHEDULE).count() == len(OLD_TASKS)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_name_that_was_reset_is_still_held_and_still_signs_in():
    User.objects.filter(pk=member("player_7").user.pk).update(former_name="Willow")
    executor = MigrationExecutor(connection)
    try:
        executor.migrate([("accounts", "0016_clubs")])
    finally:
        MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    assert "That name is taken." in Person().sign_up("willow").text
    assert Person().sign_in("willow").status_code == 302
