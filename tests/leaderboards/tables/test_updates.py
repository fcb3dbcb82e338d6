"""Tables that are updated one member at a time, against a full rebuild."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import lifecycle
from games.boards.models import Result
from leaderboards.models import Leaderboard
from leaderboards.tables import computing, entries
from leaderboards.tables.definitions import current_tables
from moderation.actions.results import set_voided
from tests.helpers import Person, ist, member


def shown():
    boards = Leaderboard.objects.in_bulk()
    return {
        table.key: (entries.read(table, range(100), []), board.size, board.scores)
        for table in current_tables()
        for board in [boards[table.key]]
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_updated_tables_equal_a_full_rebuild(moderator, set_clock, seed):
    chance = random.Random(seed)
    people = [member(f"{tree}tree") for tree in ("ash", "elm", "fir", "oak", "yew", "box")]

    def win(person):
        has_played = Result.objects.filter(player__user=person.user, mode="daily")
        is_fresh = not has_played.filter(finished_at__gt=timezone.now() - timedelta(hours=12))
        person.win("daily" if is_fresh else "unlimited", chance.choice([2, 3]))  # So that they tie.

    def void(person):
        if results := list(Result.objects.filter(player__user=person.user).order_by("pk")):
            result = chance.choice(results)
            set_voided(moderator.user, result, "why", voided=not result.voided)

    def hide(person):
        lifecycle.show_on_leaderboards(person.user, chance.random() < 0.5)

    def merge(person):
        guest = Person()
        guest.work_out_daily(4)
        guest.sign_in(person.user.username)
        guest.merge()

    def leave(person):
        people.remove(person)
        lifecycle.delete_account(person.user)

    def sleep(person):
        set_clock(timezone.now() + timedelta(days=1))
        computing.rebuild_all()

    steps = [win] * 30 + [void] * 6 + [hide] * 4 + [merge] * 3 + [leave] * 2 + [sleep]
    chance.shuffle(steps)
    computing.rebuild_all()
    has_tied = False
    for number, step in enumerate(steps):
        step(chance.choice(people))
        if number % 2:
            computing.apply_changes()
            updated = shown()
            computing.rebuild_all()
            assert updated == shown(), (number, step.__name__)
            ranks = [line.rank for line in updated["best:easy"][0]]
            has_tied |= len(set(ranks)) < len(ranks)
    assert has_tied


def test_a_result_rewrites_only_its_own_members_entries(owner, friend):
    friend.win(guesses=3)
    computing.apply_changes()
    table = Leaderboard.objects.get(key="best:easy")
    untouched = table.entries.get().pk
    owner.win(guesses=2)
    computing.apply_changes()
    assert table.entries.get(user=friend.user).pk == untouched
    assert friend.read("/leaderboards/best")["me"]["rank"] == 2


def test_a_daily_counts_once_if_a_rebuild_comes_before_its_refresh(owner):
    owner.win("daily")
    for job in computing.rebuild_all, computing.apply_changes, computing.rebuild_all:
        job()
        assert owner.get("/leaderboards/").context["crowd"].played == 1


def test_the_first_result_after_midnight_brings_everybodys_week_up_to_date(
    owner, friend, set_clock
):
    friend.work_out_daily(2)
    computing.apply_changes()
    set_clock(ist(13, 0, 1))
    owner.work_out_daily(2)
    computing.apply_changes()
    assert [place["value"] for place in owner.read("/leaderboards/week")["entries"]] == [35, 35]
