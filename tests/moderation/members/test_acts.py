import pytest
from django.contrib import admin

from leaderboards import tasks
from leaderboards.tables import computing
from leaderboards.tables.definitions import LeaderboardSpec
from moderation.models import ModerationEntry
from moderation.tasks import end_expired_suspensions
from social.rooms.models import Room
from tests.helpers import interleaved, ist, share_board, start_race
from tests.moderation.acts import act

LISTS = [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]


@pytest.mark.parametrize(
    ("do", "undo"),
    [
        ("reset-name", "restore-name"),
        ("bar-from-leaderboards", "allow-on-leaderboards"),
        ("bar-from-social-features", "allow-social-features"),
        ("suspend", "lift-suspension"),
        ("void-all-results", "restore-all-results"),
    ],
)
def test_each_act_needs_a_reason_is_told_and_logged_and_can_be_undone(moderator, owner, do, undo):
    def state():
        return owner.get("/api/leaderboards/best").json().get("me"), owner.send(
            "/rooms", {"kind": "race"}
        ).status_code

    owner.win()
    tasks.rebuild_leaderboards()
    before = state()
    assert "This field is required" in act(moderator, do, owner.user, reason=" ").text
    assert state() == before
    act(moderator, do, owner.user)
    assert state() != before
    assert "&lt;b&gt;why&lt;/b&gt;" in owner.get("/").text
    act(moderator, undo, owner.user)
    assert state() == before
    logged = ModerationEntry.objects.values_list("moderator", "target_id", "reason")
    assert list(logged) == [("keeper", owner.user.pk, "<b>why</b>")] * 2


def test_a_social_bar_ends_rooms_and_requests_but_not_solo_play(moderator, owner, friend, outsider):
    room = share_board(friend, owner)
    act(moderator, "bar-from-social-features", owner.user)
    refused = [owner.act(room, "join"), owner.ask("outsider"), outsider.ask("owner")]
    refused.append(friend.act(room, "invitations", {"username": "owner"}))
    assert [response.status_code for response in refused] == [403] * 4
    assert len(friend.see(room)["players"]) == 1
    assert owner.win()["status"] == "won"


def test_a_suspension_runs_out_and_past_places_come_back(moderator, owner, set_clock):
    owner.win("daily")
    tasks.rebuild_leaderboards()
    act(moderator, "suspend", owner.user)
    assert owner.send("/boards", {"mode": "daily"}).json()["error"] == "suspended"
    assert owner.get("/accounts/export/").status_code == 200
    set_clock(ist(18, 12))
    tasks.rebuild_leaderboards()
    set_clock(ist(19, 12, 1))
    end_expired_suspensions()
    tasks.refresh_changed_leaderboards()
    assert owner.read("/leaderboards/daily?date=2031-03-12")["me"]["rank"] == 1


def test_closing_a_room_tells_guests_and_members(moderator, owner, guest):
    room = start_race(owner, guest)
    act(moderator, "close-room", Room.objects.get())
    assert "closed by a moderator" in guest.get(f"/rooms/{room['id']}/").text
    assert "closed your room" in owner.get("/").text


def test_a_notice_stays_until_it_is_dismissed(moderator, owner):
    act(moderator, "bar-from-leaderboards", owner.user)
    (notice,) = owner.read("/inbox")["notices"]
    moderator.post(f"/accounts/notices/{notice}/")
    assert "barred you" in owner.get("/help/").text
    owner.post(f"/accounts/notices/{notice}/")
    assert "barred you" not in owner.get("/help/").text


def test_a_renamed_member_can_still_sign_in_and_nobody_takes_the_old_name(moderator, owner, guest):
    act(moderator, "reset-name", owner.user)
    assert "That name is taken" in guest.sign_up("Owner").text
    assert "changed your name to player_" in guest.get(guest.sign_in("Owner").url).text


@pytest.mark.django_db(transaction=True)
def test_a_rename_does_not_deadlock_with_a_rebuild(moderator, owner):
    owner.win()
    tasks.rebuild_leaderboards()
    *_, waited = interleaved(
        lambda: computing.rebuild(LeaderboardSpec("best", "easy")),
        lambda: act(moderator, "reset-name", owner.user),
        after="INSERT INTO leaderboards_entry",
    )
    assert not waited
    assert owner.read("/leaderboards/best")["me"]["name"].startswith("player_")
