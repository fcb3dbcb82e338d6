"""A long history is added up, merged and erased in parts. Here the parts are made small."""

import pytest

from accounts import lifecycle
from accounts.models import Player, User
from games import player_data
from games.boards.models import Board, Guess, Handover, Result
from games.stats import subtotals
from games.stats.models import Subtotal
from games.stats.summary import stats_of
from hosting.demo.members import add_rounds
from moderation.actions import results
from tests.helpers import PASSWORD


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(subtotals, "LEFT_OUT", 2)
    monkeypatch.setattr(subtotals, "MOST_UNCOVERED", 5)
    monkeypatch.setattr(player_data, "ROUNDS_AT_ONCE", 4)


def play(player, rounds):
    """The rounds end at random times, so later results often belong before the stored ones."""
    add_rounds([player], rounds, with_rows=False, with_dailies=False)


def guest_with(guest, rounds):
    guest.win()
    player = Player.objects.get(pk=guest.session["guest"])
    play(player, rounds - 1)
    return player


def test_a_subtotal_changes_no_figure_through_play_voids_and_merges(
    owner, guest, moderator, monkeypatch
):
    player = owner.user.player

    def check():
        with_subtotal = stats_of(player)
        assert Subtotal.objects.get().up_to
        with monkeypatch.context() as plain:
            plain.setattr(subtotals, "_stored", lambda player: Subtotal())
            plain.setattr(subtotals, "MOST_UNCOVERED", 1000)
            assert stats_of(player) == with_subtotal
        return with_subtotal

    for rounds in 20, 3, 20:
        play(player, rounds)
        stats = check()
    assert stats.played == 43
    holder = Result.objects.get(board=max(stats.records.values(), key=str).points[0].board)
    for voided, played in (True, 42), (False, 43):
        results.set_voided(moderator.user, holder, "A reason", voided=voided)
        assert check().played == played
    lifecycle.merge(guest_with(guest, 10), player)
    check()
    lifecycle.purge_idle_guests()
    assert check().played == 53


def test_a_long_merge_moves_the_latest_rounds_at_once_and_the_rest_by_the_job(owner, guest):
    guest_with(guest, 11)
    guest.sign_in("owner")
    guest.merge()
    assert guest.read("/stats")["played"] == 4
    assert "Add the rounds" not in guest.get("/you/").text
    guest.post("/accounts/logout/")
    assert guest.read("/stats")["played"] == 0
    lifecycle.purge_idle_guests()
    assert owner.read("/stats")["played"] == 11
    assert Guess.objects.filter(player=owner.user.player).count() == 2
    assert not Board.objects.filter(merged=False).exists()
    assert not Result.objects.filter(ranked=True).exists()
    assert not Player.objects.filter(user=None).exists()


def test_deleting_a_long_history_ends_the_account_at_once_and_its_rounds_by_the_job(owner, guest):
    play(owner.user.player, 11)
    lifecycle.merge(guest_with(guest, 11), owner.user.player)
    owner.read("/stats")
    owner.post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="owner").exists()
    assert not Player.objects.guests().exists()
    assert Board.objects.exists()
    lifecycle.purge_idle_guests()
    assert not any(model.objects.exists() for model in (Board, Handover, Subtotal))
    assert not Player.objects.filter(user=None).exists()
