import shutil
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from common.models import JobRun
from hosting.backups.store import dated_name
from hosting.local.ports import free_port
from moderation import tasks
from moderation.models import Tally
from tests.helpers import PASSWORD, Person, ist, member
from tests.moderation.desk.conftest import GB


def test_a_late_job_and_a_nearly_full_disk_need_attention(moderator, troubles, monkeypatch):
    assert "Nothing needs attention" in moderator.get("/admin/").text
    JobRun.objects.filter(task="moderation.tasks.count_play").update(finished_at=ist(12, 11))
    monkeypatch.setattr(shutil, "disk_usage", lambda path: (100 * GB, 91 * GB, 9 * GB))
    found = troubles()
    assert "Late: Count play" in found["Jobs"]
    assert "Nearly full: 9.0" in found["Disk"]


def test_an_old_or_failed_backup_needs_attention(troubles, settings, set_clock):
    (settings.BACKUPS.folder / dated_name("nightly")).touch()
    assert troubles() == {}
    settings.BACKUPS.note(failed_at=timezone.now().isoformat(), failure="No space left")
    assert "No space left" in troubles()["Backups"]
    settings.BACKUPS.note(failed_at=None)
    set_clock(ist(14, 12))
    assert "made 2\xa0days ago" in troubles()["Backups"]


def test_failing_mail_needs_attention_until_one_is_sent(troubles, settings):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    for name in "willow", "hazel":
        Person().sign_up(name, f"{name}@example.com")
    assert "2 messages in a row" in troubles()["Mail"]
    settings.EMAIL_BACKEND = working
    Person().sign_up("rowan", "rowan@example.com")
    assert troubles() == {}


def test_charts_come_from_counts_that_outlive_the_players(moderator, set_clock):
    assert "Not counted yet" in moderator.get("/admin/").text
    set_clock(ist(9, 23, 59))  # A Sunday.
    stayer, leaver = member("stayer"), member("leaver")
    stayer.win()
    leaver.win("daily")
    set_clock(ist(10, 0, 1))
    for person in stayer, stayer, Person():
        person.win()
    tasks.count_play()
    leaver.post("/accounts/delete/", {"password": PASSWORD})
    tasks.count_play()

    with CaptureQueriesContext(connection) as queries:
        shown = moderator.get("/admin/").context
    assert not any("games_result" in query["sql"] for query in queries)
    charts = shown["people_charts"] + shown["round_charts"]
    assert {chart.title: [bar.value for bar in chart.bars[-3:]] for chart in charts} == {
        "Players": [0, 2, 2],
        "Returning players": [0, 0, 1],
        "Sign-ups": [0, 2, 1],
        "Unlimited": [0, 1, 3],
        "Daily": [0, 1, 0],
    }
    assert (shown["today"]["rounds"], shown["today"]["players"]) == (3, 2)
    set_clock(ist(12, 12) + timedelta(weeks=3))
    tasks.count_play()
    assert Tally.objects.count() == 9
