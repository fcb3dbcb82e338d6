from tests.helpers import ist

THEIR_ROW = 'aria-label="orange, orange, orange, orange"'


def test_friends_see_each_others_daily_rows_only_once_both_have_finished(owner, friend, outsider):
    friend.play(friend.open("daily", secret="1234"), "6666", "1234")
    board = owner.play(owner.open("daily", secret="1234"), "5555")
    outsider.win("daily")
    assert THEIR_ROW not in owner.get("/players/friend/").text
    assert "purple, purple" not in friend.get("/players/owner/").text
    owner.play(board, "1234")
    assert THEIR_ROW in owner.get("/players/friend/").text
    assert THEIR_ROW not in outsider.get("/players/friend/").text


def test_the_daily_head_to_head_counts_the_days_that_both_played(owner, friend, set_clock):
    for day, own, theirs in (12, 2, 3), (13, 2, 4), (14, 3, 3), (15, 5, 1):
        set_clock(ist(day, 12))
        owner.win("daily", own)
        friend.win("daily", theirs)
    set_clock(ist(16, 12))
    owner.win("daily")
    comparison = owner.get("/players/friend/").context["comparison"]
    assert comparison.dailies == {"won": 2, "draw": 1, "lost": 1}
    assert [(side.name, side.tally.played) for side in comparison.sides] == [
        ("owner", 5),
        ("friend", 4),
    ]
