import shutil
import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import Notice, User
from common.models import JobRun
from hosting import job_watch
from hosting.local.ports import free_port
from moderation import tasks
from moderation.models import Report
from notifications.models import Delivery, Subscriber
from tests.moderation.acts import decide, report
from tests.moderation.desk.conftest import GB


def lines_of(person):
    return {line.pk: str(line) for line in Notice.objects.filter(user=person.user).in_inbox()}


@pytest.fixture
def run_jobs(set_clock):
    def after(minutes=0):
        set_clock(timezone.now() + timedelta(minutes=minutes))
        JobRun.objects.update(finished_at=timezone.now())
        tasks.tell_staff_of_reports()
        tasks.tell_staff_of_faults()

    return after


@pytest.fixture
def mailed_host(host, troubles, settings):
    settings.FAULT_MAIL = True
    User.objects.filter(pk=host.user.pk).update(email="host@example.com")
    return host


@pytest.fixture
def leave_free(monkeypatch):
    return lambda gb: monkeypatch.setattr(shutil, "disk_usage", lambda _: (100 * GB, 0, gb * GB))


def test_a_burst_of_reports_is_told_once_and_what_follows_after_a_pause(
    moderator, owner, friend, troubles, run_jobs
):
    report(friend)
    run_jobs()
    (first,) = lines_of(moderator)
    report(friend, reason="name")
    run_jobs(14)
    assert lines_of(moderator) == {first: "Reports waiting for a moderator: 2"}
    run_jobs(1)
    (second,) = lines_of(moderator)
    run_jobs(60)
    assert [*lines_of(moderator)] == [second] != [first]
    assert not Notice.objects.filter(user=owner.user, category="report").exists()
    moderator.get("/admin/")
    assert not Notice.objects.unseen().filter(user=moderator.user).exists()
    for each in Report.objects.all():
        decide(moderator, "dismiss", each)
    run_jobs()
    assert lines_of(moderator) == {}


def test_staff_see_a_count_that_hides_reports_about_staff(host, moderator, owner, friend, run_jobs):
    report(owner, moderator.user.username)
    run_jobs()
    assert lines_of(host)
    assert not lines_of(moderator)
    report(owner, "friend")
    for person, count in (host, 2), (moderator, 1):
        words = " ".join(strip_tags(person.get("/you/").text).split())
        assert f"Moderation {count} to look at" in words
    assert "/admin/" not in owner.get("/you/").text


def test_a_lasting_fault_is_told_and_mailed_once_even_if_it_comes_and_goes(
    mailed_host, moderator, run_jobs, leave_free, mailoutbox, settings
):
    Subscriber.objects.create(player=mailed_host.user.player, switches=["fault"], by_email=True)
    for free in 5, 50, 5, 5:
        leave_free(free)
        run_jobs(5)
    assert (mailoutbox, lines_of(moderator)) == ([], {})
    run_jobs(5)
    assert [*lines_of(moderator).values()] == ["The site needs attention: Disk"]
    assert not Delivery.objects.exists()
    for free in 5, 50, 5, 5, 5:
        leave_free(free)
        run_jobs(10)
    (mail,) = mailoutbox
    assert (mail.to, mail.subject[-4:]) == (["host@example.com"], "Disk")

    settings.BACKUPS.note(failed_at=timezone.now().isoformat(), failure="No space left")
    run_jobs()
    run_jobs(10)
    assert [mail.subject.rpartition(": ")[2] for mail in mailoutbox] == ["Disk", "Backups"]


def test_the_mail_waits_for_a_mail_server_and_for_its_setting(
    mailed_host, run_jobs, leave_free, mailoutbox, settings
):
    working, settings.FAULT_MAIL = settings.EMAIL_BACKEND, False
    leave_free(5)
    run_jobs()
    run_jobs(10)
    settings.FAULT_MAIL, settings.EMAIL_BACKEND = (
        True,
        "django.core.mail.backends.smtp.EmailBackend",
    )
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    run_jobs(1)
    assert mailoutbox == []
    settings.EMAIL_BACKEND = working
    run_jobs(1)
    assert len(mailoutbox) == 1


@pytest.mark.django_db(transaction=True)
def test_a_web_process_mails_the_host_when_no_job_runs(mailed_host, set_clock, mailoutbox):
    set_clock(timezone.now() + timedelta(minutes=10))
    job_watch.look()
    set_clock(timezone.now() + timedelta(minutes=10))
    watch = job_watch.JobWatch()
    watch.due -= job_watch.EVERY_SECONDS
    others = set(threading.enumerate())
    watch()
    for thread in set(threading.enumerate()) - others:
        thread.join()
    assert [mail.subject[-4:] for mail in mailoutbox] == ["Jobs"]
