from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import lifecycle
from accounts.models import Notice
from games.boards.models import Board, Result
from moderation.actions.members import set_social_bar
from moderation.actions.results import set_voided
from social.matches import matches, results
from social.matches.models import Match
from tests.helpers import PASSWORD, at_once, interleaved, on_one_line, without_tokens
from tests.social.inbox.lines import inbox_of, waiting_for

CODES = ["1234", "2345", "3456"]


@pytest.fixture
def match(owner, friend):
    match = owner.send("/matches", {"username": "friend", "difficulty": "easy", "codes": 3}).json()
    Match.objects.update(codes=CODES)
    return match


@pytest.fixture
def wait(set_clock):
    def let_time_pass(worker=True, **time):
        set_clock(timezone.now() + timedelta(**time))
        if worker:
            matches.settle_due()

    return let_time_pass


def board_in(person, match):
    return person.send(f"/matches/{match['id']}/board").json()


def play(person, match, *guesses):
    """Cracks the next codes, each in that many guesses."""
    for count in guesses:
        board = board_in(person, match)
        secret = Board.objects.get(pk=board["id"]).secret
        person.play(board, *["6" * len(secret)] * (count - 1), secret)


def see(person, match):
    return person.read(f"/matches/{match['id']}")


def scores(person, match):
    return [(each["you"], each["rival"]) for each in see(person, match)["rounds"]]


def test_the_last_code_says_who_won_the_match(owner, friend, match):
    last_code = reverse("match_code", args=[match["id"], 3])
    play(owner, match, 1, 1, 1)
    assert "won the match" not in owner.get(last_code).text
    play(friend, match, 1, 1, 2)
    assert "You won the match!" in owner.get(last_code).text


def test_fewer_guesses_in_all_wins_and_adds_to_the_head_to_head(owner, friend, match):
    assert inbox_of(friend) == ["owner sent you a match."]
    assert board_in(owner, match)["id"] == board_in(owner, match)["id"]
    play(owner, match, 2, 2, 5)
    assert board_in(owner, match)["error"] == "match_played"
    assert (waiting_for(owner), waiting_for(friend)) == ([("match", False)], [("match", True)])
    play(friend, match, 3)
    assert (scores(friend, match), inbox_of(friend)) == ([(3, 2), (None, None), (None, None)], [])
    play(friend, match, 3, 2)
    assert {see(each, match)["winner"] for each in (owner, friend)} == {"friend"}
    assert inbox_of(owner) == ["friend won your match."]
    assert Notice.objects.unseen().filter(link=match["url"]).get().user == owner.user
    page = on_one_line(owner.get(match["url"]))
    assert "0 won, 1 lost, 0 drawn" in page
    assert "Extra guesses: you" in page
    assert results.head_to_head(friend.user, owner.user).won == 1
    assert "Matches won</th> <td>0</td> <td>1</td>" in on_one_line(owner.get("/players/friend/"))
    assert not Result.objects.filter(ranked=True).exists()


def test_equal_totals_draw_and_giving_up_counts_as_a_loss(owner, friend, match):
    owner.give_up(board_in(owner, match))
    play(owner, match, 1, 1)
    play(friend, match, 5, 4, match["max_guesses"] - 6)
    seen = see(owner, match)
    assert (seen["status"], seen["winner"], seen["outcome"]) == ("finished", None, "draw")


def test_nothing_sent_to_a_player_depends_on_a_code_they_have_not_finished(
    owner, friend, match, sent
):
    play(friend, match, 2)
    play(owner, match, 3)
    open_board = friend.play(board_in(friend, match), "6666")
    own = [f"/stats/rounds/{board.pk}/" for board in friend.user.player.boards.all()]
    at = f"/matches/{match['id']}"
    paths = [
        *[f"{at}/", f"{at}/codes/1/", f"{at}/codes/2/", f"{at}/codes/3/", "/matches/", *own],
        *[f"/api{at}", f"/api{at}/codes/2/table", f"/api/boards/{open_board['id']}"],
        *["/games/", "/together/", "/you/", "/stats/", "/inbox/", "/friends/", "/standings/"],
        *["/players/owner/", "/players/friend/", "/api/waiting", "/api/inbox", "/api/friends"],
        *["/api/stats", f"/api/boards/{open_board['id']}/review"],
    ]

    def everything():
        pages = {path: without_tokens(friend.get(path).text) for path in paths}
        return pages | {"download": friend.download()}

    everything()  # The first look marks things as seen, and makes the review.
    before = everything()
    sent.clear()
    # Both sets of codes give the same clue to the row that has been played.
    Match.objects.update(codes=[CODES[0], "5511", "4422"])
    Board.objects.filter(pk=open_board["id"]).update(secret="5511")
    play(owner, match, 4)
    owner.give_up(owner.play(board_in(owner, match), "1111"))
    for board in owner.user.player.boards.all():
        owner.review({"id": board.pk})
        assert friend.get(f"/api/boards/{board.pk}").status_code == 404
        assert friend.get(f"/stats/rounds/{board.pk}/").status_code == 404
    assert everything() == before
    assert sent == []
    friend.play(open_board, "5511")
    assert scores(friend, match) == [(2, 3), (2, 4), (None, None)]


def test_at_the_end_an_unplayed_code_is_lost_after_one_reminder(owner, friend, match, wait, sent):
    play(owner, match, 4, 4, 4)
    play(friend, match, 1)
    board = friend.play(board_in(friend, match), "1111")
    wait(days=5.5)
    assert sent == []
    wait(days=0.1)
    wait(days=1)
    assert sent == [("friend", "match_ending")]
    wait(days=0.4)
    lost = match["max_guesses"] + 1
    assert scores(friend, match) == [(1, 4), (lost, 4), (lost, 4)]
    assert sent[1:] == [("owner", "match_won"), ("friend", "match_lost")]
    assert friend.guess(board, 2, CODES[1]).status_code == 409
    assert friend.get(match["url"]).status_code == 200


@pytest.mark.parametrize("noticed_by", ["worker", "look", "guess"])
def test_a_match_that_the_rival_never_began_is_void(owner, friend, match, wait, sent, noticed_by):
    play(owner, match, 2)
    board = board_in(friend, match)
    wait(days=9, worker=noticed_by == "worker")
    if noticed_by == "guess":
        assert friend.guess(board, 1, CODES[0]).status_code == 409
    assert (waiting_for(friend), see(friend, match)["status"]) == ([], "void")
    assert sent == [("owner", "match_unplayed")]
    assert scores(friend, match) == [(None, None)] * 3
    assert "Nobody won or lost" in owner.get(match["url"]).text


def test_a_match_can_be_declined_only_before_it_is_begun(owner, friend, match):
    play(owner, match, 2)
    assert owner.send(f"/matches/{match['id']}/decline").json()["error"] == "match_begun"
    friend.post(f"/inbox/{Notice.objects.get(kind='match_sent').pk}/decline/")
    assert (inbox_of(owner), inbox_of(friend)) == (["friend did not play your match."], [])
    assert board_in(friend, match)["error"] == "match_over"


@pytest.mark.parametrize("end", ["block", "unfriend", "bar", "erasure"])
def test_an_open_match_is_void_once_its_players_are_parted(owner, friend, moderator, match, end):
    play(owner, match, 2)
    board = friend.play(board_in(friend, match), "1111")
    {
        "block": lambda: owner.send("/blocks", {"username": "friend"}),
        "unfriend": lambda: owner.send("/friends/friend", method="delete"),
        "bar": lambda: set_social_bar(moderator.user, owner.user, "Rude", barred=True),
        "erasure": lambda: owner.post("/accounts/delete/", {"password": PASSWORD}),
    }[end]()
    assert see(friend, match)["status"] == "void"
    assert inbox_of(friend) == waiting_for(friend) == []
    assert friend.guess(board, 2, CODES[0]).status_code == 409
    assert friend.get(match["url"]).status_code == 200
    assert friend.send("/matches", {"username": "owner"}).status_code in (403, 404)


def test_a_result_outlives_one_account_and_not_both(owner, friend, match):
    play(owner, match, 1, 1, 1)
    play(friend, match, 2, 2, 2)
    owner.post("/accounts/delete/", {"password": PASSWORD})
    [kept] = friend.download()["matches"]
    assert (kept["winner"], kept["rounds"][0]) == ("a former player", {"you": 2, "rival": 1})
    assert "owner" not in friend.get(match["url"]).text
    friend.post("/accounts/delete/", {"password": PASSWORD})
    assert not Match.objects.exists()


def test_a_moderators_void_takes_a_match_out_of_the_head_to_head(owner, friend, moderator, match):
    play(owner, match, 1, 1, 1)
    play(friend, match, 2, 2, 2)
    set_voided(moderator.user, owner.user.player.results.first(), "Too lucky", voided=True)
    assert results.head_to_head(owner.user, friend.user).won == 0
    assert "A moderator voided a round" in friend.get(match["url"]).text


def test_a_repeat_is_the_same_match_and_a_friend_cannot_be_flooded(owner, friend, match, wait):
    def send(**body):
        return owner.send("/matches", {"username": "friend"} | body)

    assert send().json()["id"] == match["id"]
    assert send(codes=4).status_code == 422
    answers = []
    for _ in range(matches.MOST_SENT_TO_ONE):
        wait(minutes=3)
        answers.append(send(codes=5).status_code)
    assert answers == [200] * 4 + [409]


@pytest.mark.django_db(transaction=True)
def test_two_who_finish_together_get_one_result_each(owner, friend, match, sent):
    play(owner, match, 1, 1)
    play(friend, match, 1, 2)
    last = [(person, board_in(person, match)) for person in (owner, friend)]
    at_once(*(lambda p=person, b=board: p.guess(b, 1, CODES[2]) for person, board in last))
    assert sent == [("owner", "match_won"), ("friend", "match_lost")]


@pytest.mark.django_db(transaction=True)
def test_a_bar_does_not_deadlock_with_the_rivals_deletion(moderator, owner, friend, match):
    friend.act(owner.host(), "join")
    interleaved(
        lambda: lifecycle.delete_account(friend.user),
        lambda: set_social_bar(moderator.user, owner.user, "Why", barred=True),
        after='FROM "social_room".*FOR NO KEY UPDATE',
    )
    assert Match.objects.get().status == "void"
