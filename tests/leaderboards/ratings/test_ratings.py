from uuid import uuid4

import pytest

from games.bots import BOTS
from leaderboards import ratings, tasks
from leaderboards.rating_formula import BOT_DOUBT, Strength, after_race
from tests.helpers import ist


def test_a_win_raises_a_loss_lowers_and_a_draw_between_equals_does_neither():
    values = [after_race(Strength(), Strength(), score).value for score in (0, 0.5, 1)]
    assert values[0] < values[1] < values[2]
    assert values[1] == pytest.approx(1000)


def test_beating_one_weak_bot_or_one_friend_for_ever_stays_below_the_best_bot():
    farmer, cheat, friend = Strength(), Strength(), Strength()
    for _ in range(1000):
        farmer = after_race(farmer, Strength(BOTS[2].rating, BOT_DOUBT), 1)
        cheat, friend = after_race(cheat, friend, 1), after_race(friend, cheat, 0)
    assert max(farmer.value, cheat.value) <= 1200 < BOTS[5].rating


def test_two_members_are_rated_against_each_other_three_times_a_week(owner, friend, set_clock):
    pair = owner.user.pk, friend.user.pk
    for _ in range(3):
        assert ratings.may_be_rated(*pair)
        ratings.rate_pair(uuid4(), *pair, 1)
    assert not ratings.may_be_rated(*reversed(pair))
    set_clock(ist(20, 12))
    assert ratings.may_be_rated(*pair)


def test_the_table_lists_members_past_provisional_who_raced_lately(owner, guest, set_clock):
    def listed():
        tasks.refresh_changed_leaderboards()
        return [
            (place["name"], place["value"])
            for place in guest.read("/leaderboards/rating")["entries"]
        ]

    assert owner.read("/stats")["rating"] is guest.read("/stats")["rating"] is None
    for _ in range(19):
        ratings.rate_against_bot(uuid4(), owner.user.pk, BOTS[2], 0.5)
    assert owner.read("/stats")["rating"] == {"value": 1000, "races": 19, "provisional": True}
    owner.win()
    assert "provisional for 1 more race" in owner.get("/stats/").text
    assert listed() == []
    ratings.rate_against_bot(uuid4(), owner.user.pk, BOTS[2], 0.5)
    assert listed() == [("owner", 1000)]
    set_clock(ist(12, 12) + 31 * (ist(2, 0) - ist(1, 0)))
    tasks.rebuild_leaderboards()
    assert listed() == []
