import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import override_settings
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Notice, User
from games.boards.models import Board, Result
from games.engine import rules
from leaderboards.models import Entry
from moderation import tallies
from moderation.models import Report
from social.challenges.models import Challenge
from social.game_nights.models import Party
from social.game_nights.standings import standings_of
from social.matches.models import Match
from social.rooms import upkeep
from social.rooms.models import Room
from tests.helpers import Person
from tests.moderation.acts import report
from tests.moderation.members.test_acts import LISTS
from tests.social.game_nights.night import Night

SIGN_IN = re.compile(r"sign in as (\S+) with the password (\S+)")


@pytest.mark.slow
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
    tallies.count()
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
            rules.clue_for(board.secret, r.code) == (r.exact, r.misplaced) for r in board.rows
        )
        assert (board.result.score, board.result.points) == (board.score, board.points)
        assert board.review.is_current
        assert [row.after for row in board.review.round.rows][-1] == board.codes_left
    assert Entry.objects.filter(user__is_demo=True).exists()

    call_command("demo", remove=True)
    assert (User.objects.count(), Board.objects.count(), Report.objects.count()) == (3, 1, 1)
    assert owner.read("/leaderboards/best")["me"]["rank"] == 1


@pytest.mark.slow
def test_demo_members_play_a_game_night_to_its_end_and_come_out_again(
    owner, set_clock, monkeypatch
):
    night = Night(owner, set_clock, rounds=1)

    def a_second_passes(seconds):
        if owner.see(night.room)["status"] == "lobby":
            night.order("start")
        night.wait(seconds)

    monkeypatch.setattr("hosting.demo.together.time", SimpleNamespace(sleep=a_second_passes))
    monkeypatch.setattr("hosting.demo.together.MEAN_SECONDS_A_GUESS", 1)
    call_command("demo", members=2, rounds=0, game_night=night.room["code"].lower())
    assert (owner.see(night.room)["status"], len(night.table("name"))) == ("finished", 2)
    assert all(board.rows for board in Board.objects.all())
    call_command("demo", remove=True)
    assert night.table("name") == [("a former player",)] * 2


@pytest.mark.slow
def test_demo_members_have_played_and_can_be_visited_unless_the_site_is_public(
    moderator, set_clock, monkeypatch, capsys
):
    def wait(seconds):
        set_clock(timezone.now() + timedelta(seconds=seconds))

    monkeypatch.setattr("hosting.demo.together.time", SimpleNamespace(sleep=wait))
    call_command("demo", members=8, rounds=0)
    assert [challenge.attempts.count() for challenge in Challenge.objects.all()] == [4, 4, 4, 0]
    assert sorted(Match.objects.values_list("status", flat=True)) == ["finished", "playing"]
    assert Room.objects.over_days().count() == 2
    assert not Board.objects.playing().exclude(mode="coop").exists()
    party = Party.objects.get()
    assert (party.room.status, len(standings_of(party.night))) == ("finished", 7)
    assert not Result.objects.filter(score__gt=1, seconds__lt=8).exists()
    for model in Report, Notice:
        assert timezone.now() - model.objects.latest("created_at").created_at > timedelta(minutes=1)

    said = capsys.readouterr().out
    visitors = [Person(), Person(), Person()]
    for visitor, account in zip(visitors, SIGN_IN.findall(said), strict=False):
        visitor.sign_in(*account)
    visitors[2].post("/class/", {"code": re.search("and type (.*)", said)[1]})

    def clubs_seen():
        pages = [visitor.get("/together/", follow=True).text for visitor in visitors]
        return [set(re.findall("Demo (family|class)", page)) for page in pages]

    assert clubs_seen() == [{"family"}, {"class"}, {"class"}]
    with override_settings(HTTPS=True):
        visitors.append(Person())
        visitors[-1].sign_in(*SIGN_IN.findall(said)[0])
        assert clubs_seen() == [set()] * 4
        call_command("demo", members=8, rounds=0)
        assert "password" not in capsys.readouterr().out

    call_command("demo", remove=True)
    assert moderator.get("/admin/social/party/").status_code == 200
    wait(8 * 86400)
    upkeep.clear_dead_rooms()  # A shared board has no owner, and goes with its room.
    assert (Challenge.objects.count(), Board.objects.count()) == (0, 0)
    assert not Match.objects.exists()
