import pytest

from games.boards.models import Board
from leaderboards import tasks
from leaderboards.models import LuckyShot
from tests.helpers import ist, on_one_line


def table(person, path):
    tasks.refresh_changed_leaderboards()
    entries = person.read(f"/leaderboards/{path}")["entries"]
    return [(each["rank"], each["name"], each["value"], each["lucky"]) for each in entries]


@pytest.mark.parametrize(
    ("secret", "rows", "codes_left", "is_lucky"),
    [("1234", [], 1296, True), ("1234", ["1235"], 20, False), ("1234", ["1133", "1164"], 21, True)],
)
def test_a_win_is_lucky_while_more_than_20_codes_fit(owner, secret, rows, codes_left, is_lucky):
    board = owner.play(owner.open("daily", secret=secret), *rows)
    assert Board.objects.get().codes_left == codes_left
    owner.play(board, secret)
    assert LuckyShot.objects.exists() == is_lucky


def test_it_comes_last_among_everyone_and_counts_in_full_among_friends(owner, friend, outsider):
    owner.win("daily", 1)
    friend.work_out_daily(4)
    outsider.win("daily", 7)
    assert table(owner, "daily") == [
        (1, "friend", 4, False),
        (2, "owner", 1, True),
        (3, "outsider", 7, True),
    ]
    assert [line[1:3] for line in table(owner, "week")] == [
        ("friend", 26),
        ("owner", 27),
        ("outsider", 29),
    ]
    assert table(owner, "daily?scope=friends") == [(1, "owner", 1, False), (2, "friend", 4, False)]
    assert table(owner, "week?scope=friends")[0] == (1, "owner", 23, False)
    assert (1, "owner", 1, False) in table(owner, "streak")
    page = on_one_line(owner.get("/leaderboards/after-daily/"))
    assert "A lucky shot!" in page
    assert "among members" not in page
    assert owner.get("/leaderboards/?scope=all").text.count('aria-label="Lucky shot"') == 2


def test_a_win_from_before_the_rule_keeps_its_place(owner, friend, set_clock):
    owner.win("daily", 1)
    LuckyShot.objects.all().delete()
    friend.work_out_daily(2)
    set_clock(ist(13, 12))
    tasks.rebuild_leaderboards()
    assert table(owner, "daily?date=2031-03-12")[0] == (1, "owner", 1, False)
