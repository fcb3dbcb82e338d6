import random
import re
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from games.boards.models import Board, Result
from games.stats.summary import best_week_of
from tests.helpers import Person, ist, on_one_line


def new_bests(person, board):
    return person.read(f"/table?mode=unlimited&round={board['id']}")["new_bests"]


def test_bests_are_set_only_by_rounds_that_beat_the_earlier_ones(guest, set_clock):
    def win(minute, guesses, seconds):
        set_clock(ist(12, 13, minute))
        board = guest.play(guest.open(secret="1234"), *["5555"] * (guesses - 1))
        set_clock(ist(12, 13, minute, seconds))
        return guest.play(board, "1234")

    rounds = [win(1, 5, 30), win(2, 5, 30), win(3, 6, 10), win(4, 1, 0), guest.lose()]
    assert [new_bests(guest, board) for board in rounds] == [
        [],  # It beat nothing.
        [],
        ["fastest"],
        ["most_points", "fewest_guesses"],
        [],
    ]
    linked = re.findall(r"/stats/rounds/(.+?)/", guest.get("/you/").text.partition("Progress")[0])
    assert linked == [rounds[n]["id"] for n in (0, 3, 0, 3, 0, 2)]
    bests = guest.read("/stats")["bests"]
    assert bests["easy"] == {"most_points": 1099, "fewest_guesses": 1, "fastest": 10}
    assert bests["hard"] == {"most_points": None, "fewest_guesses": None, "fastest": None}


def test_an_assisted_win_sets_no_best(guest):
    board = guest.open(secret="1234")
    Board.objects.update(assisted=True)
    assert new_bests(guest, guest.play(board, "1234")) == []


def test_records_agree_with_a_plain_reading_of_the_results(guest):
    """Few values and few moments make many ties."""
    dice = random.Random(1)
    player = Board.objects.get(pk=guest.open()["id"]).player
    for _ in range(40):
        Result.objects.all().delete()
        results = [any_result(dice, player) for _ in range(dice.randint(0, 14))]
        records = guest.read("/stats")["records"]
        for level in "easy", "hard", "5x8":
            for name, steps in steps_by_hand(results, level).items():
                found = records.get(level, {name: []})[name]
                assert [(step["value"], step["board"]) for step in found] == steps


def any_result(dice, player):
    won, assisted = dice.random() < 0.85, dice.random() < 0.15
    shared = {
        "player": player,
        "mode": dice.choice(["unlimited"] * 4 + ["archive", "race"]),
        "difficulty": dice.choice(["easy"] * 4 + ["hard", "5x8"]),
        "finished_at": ist(12, dice.randint(1, 5)),
    }
    return Result.objects.create(
        **shared,
        board=Board.objects.create(**shared, secret="1234", status="won"),
        won=won,
        assisted=assisted,
        score=dice.randint(1, 5),
        points=dice.choice([500, 600, 700, 800]) if won and not assisted else 0,
        seconds=dice.choice([0, 20, 30, 40]),
        ranked=False,
        voided=dice.random() < 0.15,
        set_aside=dice.random() < 0.1,
    )


def steps_by_hand(results, level):
    wins = [
        each
        for each in sorted(results, key=lambda each: each.finished_at)
        if (each.difficulty, each.mode, each.won) == (level, "unlimited", True)
        and not (each.assisted or each.voided or each.set_aside)
    ]
    columns = {
        "points": [(each.points, str(each.board_id)) for each in wins],
        "guesses": [(each.score, str(each.board_id)) for each in wins],
        "seconds": [(each.seconds, str(each.board_id)) for each in wins if each.score > 1],
    }
    return {
        name: [
            (value, board)
            for place, (value, board) in enumerate(column)
            if all(
                value > earlier if name == "points" else value < earlier
                for earlier, _ in column[:place]
            )
        ]
        for name, column in columns.items()
    }


def test_a_merged_guests_wins_take_their_place_in_time(owner, set_clock):
    device = Person()
    for hour, person, guesses in (1, owner, 6), (2, device, 4), (3, owner, 5), (4, device, 3):
        set_clock(ist(12, 12 + hour))
        person.win(guesses=guesses)

    def steps():
        return [step["value"] for step in owner.read("/stats")["records"]["easy"]["guesses"]]

    assert steps() == [6, 5]
    device.sign_in("owner")
    device.merge()
    assert steps() == [6, 4, 3]
    Result.objects.filter(score=4).update(voided=True)
    assert steps() == [6, 5, 3]


@pytest.mark.parametrize(
    ("guesses", "seconds", "says"),
    [
        (3, 200, "★ New records! Most points was 749 822 Fewest guesses was 4 3"),
        (7, 59, "★ New record! Fastest time was 1:00 0:59"),
        (4, 60, "You equalled your record for points."),
        (4, 120, "As few guesses as your record, and only 16 points short."),
        (6, 60, "You equalled your fastest time."),
        (6, 70, "Only 10 seconds off your fastest time."),
        (5, 71, "Only one guess off your record."),
        (6, 71, ""),
    ],
)
def test_a_win_says_what_it_beat_or_how_close_it_came(guest, set_clock, guesses, seconds, says):
    def win(hour, guesses, seconds):
        set_clock(ist(12, hour))
        board = guest.play(guest.open(secret="1234"), *["5555"] * (guesses - 1))
        set_clock(ist(12, hour) + timedelta(seconds=seconds))
        return guest.play(board, "1234")

    def news(board):
        return " ".join(strip_tags(guest.get(f"/stats/rounds/{board['id']}/records/").text).split())

    first, second = win(13, 4, 60), win(14, guesses, seconds)
    win(15, 2, 1)  # A later record changes no earlier news.
    assert (news(first), news(second)) == ("★ Your first record. Can you beat it?", says)


def test_the_best_week_is_the_one_that_its_leaderboard_would_rank_first(guest, set_clock):
    for day, guesses in {3: 2, 9: 2, 10: 9, 11: 9, 12: 9, 17: 8, 18: 3, 19: 3}.items():
        set_clock(ist(day, 12))
        guest.win("daily", guesses)
    week = best_week_of(Result.objects.first().player)
    assert (week.monday.day, week.cracked, week.guesses) == (17, 3, 14)
    page = on_one_line(guest.get("/you/"))
    assert "3 daily codes" in page
    assert "14 guesses in all" in page
