"""Who is told of what, and when."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from celery import current_app
from django.db import transaction
from django.utils import timezone
from redis import Redis
from time_machine import escape_hatch

from accounts.models import User
from common import jobs
from common.models import JobRun
from moderation.actions.members import set_social_bar
from notifications import hours, outbox, pushes, tasks
from notifications.models import Delivery, Subscription
from tests.helpers import Command, at_once, interleaved, ist, wait_for
from tests.notifications.events import choose, give_turn
from tests.notifications.push_service import HANG
from tests.social.clubs.helpers import new_club, open_room
from tests.social.matches.test_matches import play

YOUR_TURN = "owner played a row. It is your turn."
REMINDER = "Today’s code is waiting for you."


@pytest.fixture
def phone(friend, service):
    return service.subscribe(friend)


def test_one_event_gives_one_message_with_no_code_or_clue(owner, friend, phone, work):
    room = give_turn(owner, friend)
    work()
    work(hours=1)
    [message] = phone.messages
    assert message.pop("headers")["TTL"] == str(24 * 60 * 60)
    assert message == {
        "id": message["id"],
        "text": YOUR_TURN,
        "path": f"/rooms/{room['id']}/",
        "language": "en-gb",
        "quiet": [21, 7],
    }


def test_a_guest_is_told_in_the_language_that_they_chose_last(owner, guest, service, work):
    browser = service.subscribe(guest)
    guest.send("/settings", {"language": "hi"}, "patch")
    give_turn(owner, guest)
    work()
    assert "बारी" in browser.texts[0]
    assert browser.messages[0]["language"] == "hi"


def test_everything_is_off_until_asked_for(owner, friend, guest, service):
    off = {"turn": False, "result": False, "daily": False}
    assert guest.read("/notifications")["switches"] == off
    assert friend.read("/notifications")["switches"] == off | {"invitation": False}
    give_turn(owner, friend)
    assert not Delivery.objects.exists()
    service.subscribe(friend)
    on = {"turn": True, "invitation": True, "result": True, "daily": False}
    assert friend.read("/notifications")["switches"] == on


def test_a_match_tells_nothing_of_the_rivals_play_until_it_ends(owner, friend, phone, work):
    match = owner.send("/matches", {"username": "friend", "difficulty": "easy", "codes": 3}).json()
    play(owner, match, 2, 3, 4)
    work()
    assert phone.texts == ["owner sent you a match."]


def test_each_kind_has_its_own_switch(owner, friend, outsider, phone, work):
    give_turn(owner, friend)
    choose(friend, switches={"turn": False})
    give_turn(owner, friend)
    outsider.ask("friend")
    work()
    assert phone.texts == ["outsider wants to be your friend."]


@pytest.mark.parametrize("what", ["played", "looked", "inbox", "blocked", "barred", "expired"])
def test_nothing_is_sent_for_what_is_seen_or_done(owner, friend, moderator, phone, work, what):
    room = give_turn(owner, friend)
    {
        "played": lambda: friend.guess(room["board"], 2, "1111"),
        "looked": lambda: friend.get(f"/rooms/{room['id']}/"),
        "inbox": lambda: friend.get("/inbox/"),
        "blocked": lambda: friend.send("/blocks", {"username": "owner"}),
        "barred": lambda: set_social_bar(moderator.user, owner.user, "Rude", barred=True),
        "expired": lambda: work(days=3),
    }[what]()
    work()
    assert (phone.tried, Delivery.objects.count()) == ([], 0)


def test_somebody_on_the_site_gets_a_moment_to_act(owner, friend, phone, work):
    User.objects.filter(username="friend").update(seen_at=timezone.now())
    give_turn(owner, friend)
    work(seconds=29)
    assert phone.tried == []
    work(seconds=1)
    assert phone.texts == [YOUR_TURN]


@pytest.mark.parametrize(("minutes", "lives"), [(1, ["540"]), (10, [])])
def test_an_invitation_to_a_live_room_goes_stale_in_minutes(owner, phone, work, minutes, lives):
    assert owner.act(owner.host(), "invitations", {"username": "friend"}).status_code == 200
    work(minutes=minutes)
    assert [message["headers"]["TTL"] for message in phone.messages] == lives


def test_an_invitation_to_a_clubs_game_night_goes_stale_too(owner, friend, phone, work):
    open_room(owner, new_club(owner, friend))
    work(minutes=10)
    assert phone.messages == []


def test_the_night_is_quiet_in_the_players_own_zone(owner, friend, service, work, set_clock):
    def in_new_york(day, hour, minute=0):
        return datetime(2031, 3, day, hour, minute, tzinfo=ZoneInfo("America/New_York"))

    browser = service.subscribe(friend, time_zone="America/New_York")
    assert choose(friend, time_zone="Nowhere/Known")["time_zone"] == "America/New_York"
    for moment in in_new_york(12, 20, 59), in_new_york(12, 21), in_new_york(13, 6, 59):
        set_clock(moment)
        give_turn(owner, friend)
        work()
        assert browser.texts == [YOUR_TURN]
    work(in_new_york(13, 7))
    assert browser.texts == [YOUR_TURN, "You have 2 new things in your inbox."]


def test_a_day_with_the_worker_stopped_ends_in_one_message(owner, friend, phone, work):
    choose(friend, switches={"daily": True})
    owner.act(owner.host(), "invitations", {"username": "friend"})
    for _ in range(3):
        give_turn(owner, friend)
    work(days=1)
    assert [(each["text"], each["path"]) for each in phone.messages] == [
        ("You have 3 new things in your inbox.", "/inbox/")
    ]


def test_past_the_days_limit_the_rest_wait_for_the_morning(owner, friend, phone, work, monkeypatch):
    monkeypatch.setattr(pushes, "MOST_A_DAY", 2)
    for _ in range(3):
        give_turn(owner, friend)
        work()
    work(ist(12, 20))
    assert len(phone.messages) == 2
    work(ist(13, 7))
    give_turn(owner, friend)
    work()
    assert len(phone.messages) == 4


def test_the_reminder_comes_at_its_hour_unless_the_daily_is_played(friend, phone, work, set_clock):
    choose(friend, switches={"daily": True}, reminder_hour=22)
    work(ist(12, 21, 59))
    assert phone.tried == []
    work(ist(12, 22))
    work(ist(12, 22, 30))
    assert [(each["text"], each["path"], each["quiet"]) for each in phone.messages] == [
        (REMINDER, "/", None)
    ]
    set_clock(ist(13, 9))
    friend.win("daily")
    work(ist(13, 22))
    work(ist(14, 23))  # The worker missed the hour.
    assert len(phone.messages) == 1
    work(ist(15, 22, 5))
    choose(friend, switches={"daily": False})
    work(ist(16, 22))
    assert len(phone.messages) == 2


def test_a_reminder_keeps_its_hour_when_the_clocks_change(set_clock):
    london = ZoneInfo("Europe/London")
    set_clock(datetime(2031, 3, 29, 18, tzinfo=UTC))
    assert hours.next_time(18, london) == datetime(2031, 3, 30, 17, tzinfo=UTC)
    assert hours.next_time(1, london) == datetime(2031, 3, 30, 1, tzinfo=UTC)
    set_clock(datetime(2031, 10, 26, 0, 0, 1, tzinfo=UTC))  # One o'clock comes twice.
    assert hours.next_time(1, london) == datetime(2031, 10, 27, 1, tzinfo=UTC)


def test_a_move_that_is_rolled_back_sends_nothing(owner, friend, phone, work):
    with transaction.atomic():
        give_turn(owner, friend)
        transaction.set_rollback(True)
    work()
    assert phone.tried == []


def test_a_message_outlives_a_worker_that_dies_with_it(owner, friend, phone, work):
    give_turn(owner, friend)
    assert pushes._claim()
    work()
    assert phone.tried == []
    work(minutes=2)
    assert phone.texts == [YOUR_TURN]


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_one_message(owner, friend, phone, set_clock):
    choose(friend, switches={"daily": True})
    for statement in "FOR NO KEY UPDATE", 'FROM "notifications_signingkey"':
        give_turn(owner, friend)
        interleaved(pushes.send_some, pushes.send_some, after=statement)
    set_clock(ist(12, 18))
    at_once(outbox.add_reminders, outbox.add_reminders)
    assert Delivery.objects.count() == 1
    at_once(pushes.send_some, pushes.send_some)
    assert phone.texts == [YOUR_TURN, YOUR_TURN, REMINDER]


@pytest.mark.system
def test_a_real_worker_sends_after_the_commit_and_a_hang_holds_up_no_job(
    transactional_db,
    owner,
    friend,
    outsider,
    service,
    start_service,
    settings,
    clock_file,
    set_clock,
    monkeypatch,
):
    set_clock(escape_hatch.datetime.datetime.now(UTC))  # The worker signs by the real clock.
    noon_there = f"Etc/GMT{timezone.now().hour - 12:+}"
    phone, stuck = service.subscribe(friend, time_zone=noon_there), start_service()
    stuck.subscribe(outsider, time_zone=noon_there).answers.append(HANG)
    Redis.from_url(settings.REDIS_URL).delete("celery", "scheduled", tasks.LOCK)
    monkeypatch.setattr(jobs.breaker, "retry_at", None)
    services = {"CODEBREAKER_PUSH_SERVICES": ",".join(settings.PUSH_SERVICES)}
    with Command(clock_file, "worker", **services):
        give_turn(owner, friend)
        assert wait_for(lambda: phone.texts, 60) == [YOUR_TURN]

        give_turn(owner, outsider)
        wait_for(lambda: stuck.connections)
        for _ in range(5):
            outbox.wake_the_worker()
        current_app.send_task("games.tasks.roll_daily_codes")
        wait_for(JobRun.objects.filter(task="games.tasks.roll_daily_codes").exists)
        given_up = Subscription.objects.filter(unreachable_at__isnull=False)
        job = JobRun.objects.get(task="games.tasks.roll_daily_codes")
        assert job.finished_at < wait_for(given_up.first).unreachable_at
        assert (phone.texts, stuck.connections) == ([YOUR_TURN], 1)
