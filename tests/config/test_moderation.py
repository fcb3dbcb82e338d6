import time

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts import tasks as account_tasks
from accounts.models import ModerationEntry, User
from games import rules
from games.models import Board, Result
from leaderboards import computing
from leaderboards import tasks as leaderboard_tasks
from leaderboards.models import Entry
from leaderboards.tables import Table
from social import tasks as social_tasks
from social.models import Report, Room
from tests.helpers import Person, at_once, ist, member, share_board, start_race

LISTS = [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]


def act(moderator, slug, item, **answers):
    url = f"/admin/{item._meta.app_label}/{item._meta.model_name}/act/{slug}/?ids={item.pk}"
    return moderator.post(url, {"reason": "<b>why</b>", "days": 7} | answers, follow=True)


def report(reporter, name="owner", reason="cheating"):
    return reporter.send("/reports", {"username": name, "reason": reason})


def test_repeated_reports_merge_and_are_limited(owner, outsider):
    assert [report(outsider).status_code for _ in range(11)] == [200] * 10 + [429]
    assert Report.objects.get().times == 10


def test_a_closed_report_tells_the_reporter_and_can_be_reopened(moderator, owner, outsider):
    report(outsider)
    assert "owner: cheating" in moderator.get("/admin/").text
    act(moderator, "dismiss", Report.objects.get())
    assert "Nothing is waiting" in moderator.get("/admin/").text
    assert "found nothing to act on" in outsider.get("/").text
    assert "moderator" not in owner.get("/").text
    act(moderator, "reopen", Report.objects.get())
    assert Report.objects.open().count() == 1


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
    leaderboard_tasks.rebuild_leaderboards()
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


def test_a_voided_result_leaves_statistics_and_the_next_best_takes_its_place(moderator, owner):
    best = owner.win(guesses=2)
    owner.win(guesses=3)
    leaderboard_tasks.rebuild_leaderboards()
    act(moderator, "void", Result.objects.get(board=best["id"]))
    stats = owner.read("/stats")
    assert (stats["played"], stats["bests"]["easy"]["most_points"]) == (1, 899)
    assert owner.read("/leaderboards/best")["me"]["value"] == 899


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
    leaderboard_tasks.rebuild_leaderboards()
    act(moderator, "suspend", owner.user)
    assert owner.send("/boards", {"mode": "daily"}).json()["error"] == "suspended"
    assert owner.get("/accounts/export/").status_code == 200
    set_clock(ist(18, 12))
    leaderboard_tasks.rebuild_leaderboards()
    set_clock(ist(19, 12, 1))
    account_tasks.end_expired_suspensions()
    leaderboard_tasks.refresh_changed_leaderboards()
    assert owner.read("/leaderboards/daily?date=2031-03-12")["me"]["rank"] == 1


def test_closing_a_room_tells_guests_and_members(moderator, owner, guest):
    room = start_race(owner, guest)
    act(moderator, "close-room", Room.objects.get())
    assert "closed by a moderator" in guest.get(f"/rooms/{room['id']}/").text
    assert "closed your race" in owner.get("/").text


def test_a_notice_stays_until_it_is_dismissed(moderator, owner):
    act(moderator, "bar-from-leaderboards", owner.user)
    (notice,) = owner.read("/inbox")["notices"]
    moderator.post(f"/accounts/notices/{notice}/")
    assert "barred you" in owner.get("/help/").text
    owner.post(f"/accounts/notices/{notice}/")
    assert "barred you" not in owner.get("/help/").text


def test_a_moderator_cannot_raise_their_rights_or_act_on_staff(moderator):
    host = User.objects.create_superuser("host")
    own_page = f"/admin/accounts/user/{moderator.user.pk}/change/"
    assert moderator.post(own_page, {"is_superuser": "on"}).status_code == 403
    assert act(moderator, "appoint-as-moderator", member("pal").user).status_code == 403
    assert moderator.get("/admin/auth/group/").status_code == 404
    for target in host, moderator.user:
        assert "cannot be moderated" in act(moderator, "suspend", target).text
    assert not ModerationEntry.objects.exists()


def test_a_superuser_appoints_moderators_and_staff_alone_can_do_nothing(owner, outsider):
    host = Person()
    host.force_login(User.objects.create_superuser("host"))
    act(host, "appoint-as-moderator", owner.user)
    assert [owner.get(page).status_code for page in LISTS] == [200] * len(LISTS)
    owner.user.groups.clear()
    assert [owner.get(page).status_code for page in LISTS] == [403] * len(LISTS)
    assert act(owner, "suspend", outsider.user).status_code == 403
    assert [outsider.get(page).status_code for page in LISTS] == [302] * len(LISTS)


def test_the_admins_sign_in_is_the_one_with_the_lock_out(guest):
    assert guest.get("/admin/login/").url.startswith("/accounts/login/")


def test_admin_shows_no_live_code_or_password_hash(moderator, owner, friend, set_clock):
    room = start_race(owner, friend, "3456")
    set_clock(ist(12, 12, 1))
    owner.play_in(room, "3456")
    owner.win("daily")
    owner.play(owner.open(difficulty="hard", secret="111111"), "111112")
    report(friend)

    def every_page():
        items = [item for model in admin.site._registry for item in model.objects.all()]
        pages = [f"/admin/{i._meta.app_label}/{i._meta.model_name}/{i.pk}/change/" for i in items]
        responses = [moderator.get(page) for page in ["/admin/", *LISTS, *pages]]
        assert {response.status_code for response in responses} == {200}
        return "".join(response.text for response in responses)

    seen = every_page()
    assert "Clues only" in seen
    assert not any(text in seen for text in ['class="peg"', "argon2", "111111"])
    for probe in "accounts/user/?password__startswith=a", "games/result/?board__secret__lt=2":
        assert moderator.get(f"/admin/{probe}").status_code == 400

    friend.give_up(friend.see(room)["board"])
    set_clock(ist(13, 1))
    later = every_page()
    assert 'aria-label="red, blue, green, yellow"' not in later  # The archive keeps it in play.
    assert 'aria-label="green, yellow, purple, orange"' in later


@pytest.mark.parametrize("change", [lambda log: log.update(reason="x"), lambda log: log.delete()])
def test_the_database_refuses_to_change_the_log(moderator, owner, change):
    act(moderator, "suspend", owner.user)
    with pytest.raises(DatabaseError, match="append-only"):
        change(ModerationEntry.objects.all())


def test_implausible_play_is_flagged_once_and_not_punished(
    moderator, owner, friend, outsider, set_clock
):
    for _ in range(3):
        owner.win(guesses=1)
        friend.win(guesses=5)
        outsider.win(guesses=2)
    for _ in range(2):
        social_tasks.flag_implausible_play()
    assert sorted(Report.objects.values_list("target__username", flat=True)) == ["friend", "owner"]
    assert not Result.objects.filter(voided=True).exists()
    set_clock(ist(12, 13))
    act(moderator, "dismiss", Report.objects.get(target=owner.user))
    social_tasks.flag_implausible_play()
    assert Report.objects.open().get().target == friend.user


def test_demo_rounds_are_really_played_lists_stay_flat_and_it_all_comes_out(
    moderator, owner, friend
):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for page in "/admin/", *LISTS:
                moderator.get(page)
        return len(captured)

    owner.win()
    report(friend)
    owner.host()
    queries()
    few = queries()
    for _ in range(2):
        call_command("demo", members=6, rounds=4)
    friend.host()
    assert queries() == few

    boards = Board.objects.filter(
        player__user__is_demo=True, player__user__username__startswith="demo_"
    )
    assert boards.count() == 24
    for board in boards:
        assert all(
            rules.score_guess(board.secret, r.code) == (r.exact, r.misplaced) for r in board.rows
        )
        assert (board.result.score, board.result.points) == (board.score, board.points)
    assert Entry.objects.filter(user__is_demo=True).exists()

    call_command("demo", remove=True)
    assert (User.objects.count(), Board.objects.count(), Report.objects.count()) == (3, 1, 1)
    assert owner.read("/leaderboards/best")["me"]["rank"] == 1


def test_the_moderators_group_exists_after_migrate(db):
    rights = Group.objects.get(name="Moderators").permissions.values_list("codename", flat=True)
    assert {right for right in rights if not right.startswith("view_")} == {"moderate"}


def test_a_renamed_member_can_still_sign_in_and_nobody_takes_the_old_name(moderator, owner, guest):
    act(moderator, "reset-name", owner.user)
    assert "That name is taken" in guest.sign_up("Owner").text
    assert "changed your name to player_" in guest.get(guest.sign_in("Owner").url).text


@pytest.mark.django_db(transaction=True)
def test_a_rename_does_not_deadlock_with_a_rebuild(moderator, owner):
    def slow_rebuild():
        with transaction.atomic():
            computing.rebuild(Table("best", "easy"))
            time.sleep(0.5)

    owner.win()
    leaderboard_tasks.rebuild_leaderboards()
    at_once(slow_rebuild, lambda: time.sleep(0.2) or act(moderator, "reset-name", owner.user))
    assert owner.read("/leaderboards/best")["me"]["name"].startswith("player_")


def test_a_moderator_does_not_see_who_reported_them(moderator, outsider):
    report(outsider, "keeper")
    pages = [
        "/admin/",
        "/admin/social/report/",
        f"/admin/social/report/{Report.objects.get().pk}/change/",
    ]
    assert not any("outsider" in moderator.get(page, follow=True).text for page in pages)


def test_voiding_a_past_daily_takes_it_out_of_how_everyone_did(moderator, owner, friend, set_clock):
    for person in owner, friend:
        person.win("daily")
    set_clock(ist(14, 12))
    leaderboard_tasks.rebuild_leaderboards()
    act(moderator, "void-all-results", owner.user)
    assert friend.get("/leaderboards/?date=2031-03-12").context["tally"].played == 1
