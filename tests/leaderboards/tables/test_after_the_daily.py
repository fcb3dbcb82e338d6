from leaderboards import tasks
from tests.helpers import ist, on_one_line


def standing(person):
    return person.get("/leaderboards/after-daily/")


def test_it_shows_everyone_at_once_with_the_players_bar_marked(
    owner, friend, outsider, guest, set_clock
):
    assert "How everyone did" not in standing(owner).text
    friend.work_out_daily(2)
    outsider.lose("daily")
    tasks.refresh_changed_leaderboards()
    set_clock(ist(12, 12, 1))
    guest.work_out_daily(4)
    owner.work_out_daily(4)
    page = on_one_line(standing(owner))
    assert "4 guesses: 2 players (you)" in page
    assert "2 guesses: 1 player<" in page
    assert "Not cracked: 1 player<" in page
    assert "You are in place 2 among members." in page
    assert "friend</bdi> beat you</b>, in 2 guesses." in page
    assert "owner</bdi></b>, who took 4." in on_one_line(standing(friend))
    assert "You would be in place 2 among members." in standing(guest).text
    assert "among members" not in standing(outsider).text


def test_time_breaks_a_tie_and_a_hidden_member_holds_no_place(owner, friend, outsider, set_clock):
    for minutes, person in enumerate([owner, friend, outsider], start=1):
        set_clock(ist(12, 12))
        board = person.play(person.open("daily", secret="1234"), "1243")
        set_clock(ist(12, 12, minutes))
        person.play(board, "1234")
    outsider.post("/leaderboards/visibility/", {"shown": "no"})
    tasks.refresh_changed_leaderboards()
    assert "You are in place 2" in standing(friend).text
    assert "You would be in place 3" in standing(outsider).text
