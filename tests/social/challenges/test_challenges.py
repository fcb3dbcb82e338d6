from uuid import uuid4

import pytest

from accounts.models import User
from games.boards.models import Board
from social.challenges import challenges
from social.challenges.models import Attempt, Challenge
from tests.helpers import Person, at_once, ist

AFTER_EXPIRY = ist(12, 12) + challenges.LIFETIME


def scores(maker, challenge):
    attempts = maker.read(f"/challenges/{challenge['id']}")["attempts"]
    return [(attempt["name"], attempt["status"], attempt["score"]) for attempt in attempts]


def test_the_maker_sees_who_tried_and_nobody_else_does(guest, owner, friend, outsider):
    challenge = guest.challenge("36325")
    owner.play(owner.attempt(challenge).json(), "11223")
    friend.give_up(friend.play(friend.attempt(challenge).json(), "11223"))
    outsider.play(outsider.attempt(challenge).json(), "11223", "36325")
    assert challenge["difficulty"] == "medium"
    assert scores(guest, challenge) == [
        ("outsider", "won", 2),
        ("friend", "lost", 13),
        ("owner", "playing", None),
    ]
    assert scores(owner, challenge) == []
    assert "3 players tried it" in guest.get("/challenges/").text


def test_the_code_never_leaves_the_server_while_it_can_be_played(guest, owner, friend, moderator):
    challenge = owner.challenge("616253")
    guest.play(guest.attempt(challenge).json(), "112233")
    won = friend.play(friend.attempt(challenge).json(), "616253")
    paths = [challenge["url"], f"/api/challenges/{challenge['id']}"]
    for person in guest, owner:
        assert not any("616253" in person.get(path).text for path in paths)
        assert "616253" not in str(person.download())
    result = Board.objects.get(pk=won["id"]).result
    assert "Clues only" in moderator.get(f"/admin/games/result/{result.pk}/change/").text


def test_there_is_one_attempt_and_it_stays_out_of_statistics(guest, owner):
    challenge = owner.challenge()
    won = guest.play(guest.attempt(challenge).json(), "3632")
    assert guest.attempt(challenge).json() == won
    assert guest.read("/stats")["played"] == 0
    assert f"/stats/rounds/{won['id']}/" in guest.get("/stats/").text


@pytest.mark.django_db(transaction=True)
def test_attempts_sent_at_once_open_one_board():
    challenge, guest = Person().challenge(), Person()
    guest.open()
    responses = at_once(*[lambda: guest.twin().attempt(challenge)] * 4)
    assert len({response.json()["id"] for response in responses}) == 1


def test_the_maker_cannot_play_and_looking_uses_nothing(guest, owner):
    challenge = owner.challenge()
    assert owner.attempt(challenge).json()["error"] == "own_challenge"
    assert guest.get(challenge["url"]).status_code == 200
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("code", ["", "123", "1234567", "1237", "12 4", "１２３４", 1234, None])
def test_a_malformed_code_is_refused(guest, code):
    assert guest.send("/challenges", {"code": code}).status_code == 422
    assert not Challenge.objects.exists()


def test_a_code_must_suit_its_difficulty(guest):
    refused = guest.send("/challenges", {"code": "1234", "difficulty": "hard"})
    assert refused.json()["message"] == "This code needs 6 pegs, not 4."


def test_an_unknown_or_cut_link_says_so_and_a_padded_one_works(guest, owner):
    challenge = owner.challenge()
    for typed in uuid4(), challenge["id"][:20]:
        page = guest.get(f"/challenges/{typed}/")
        assert (page.status_code, "no such challenge" in page.text) == (404, True)
    for padded in f"{challenge['id'].upper()}.", f"{challenge['id']}/).", f"{challenge['id']}/%20":
        assert guest.get(f"/challenges/{padded}", follow=True).status_code == 200


def test_an_expired_link_says_so_but_a_begun_attempt_can_be_finished(guest, owner, set_clock):
    challenge = owner.challenge()
    board = guest.play(guest.attempt(challenge).json(), "1122")
    set_clock(AFTER_EXPIRY)
    assert "has expired" in Person().get(challenge["url"]).text
    assert Person().attempt(challenge).json()["error"] == "challenge_expired"
    assert guest.get(challenge["url"]).status_code == 200
    guest.play(board, "3632")
    assert "2 guesses, time" in owner.get(challenge["url"]).text


def test_a_block_either_way_closes_it_and_hides_the_attempt(owner, outsider):
    challenge = owner.challenge()
    outsider.play(outsider.attempt(challenge).json(), "1122")
    for blocker, name in (owner, "outsider"), (outsider, "owner"):
        blocker.send("/blocks", {"username": name})
        assert outsider.attempt(challenge).status_code == 403
        assert scores(owner, challenge) == []
        blocker.send(f"/blocks/{name}", method="delete")


def test_a_bar_stops_building_playing_and_old_links(guest, owner):
    theirs, other = owner.challenge(), guest.challenge()
    User.objects.update(barred_from_social=True)
    assert owner.send("/challenges", {"code": "1111"}).status_code == 403
    assert owner.attempt(other).status_code == guest.attempt(theirs).status_code == 403


def test_a_repeated_request_makes_one_challenge_and_many_are_limited(guest):
    assert guest.challenge() == guest.challenge()
    codes = [f"11{one}{other}" for one in "123456" for other in "12345"]
    statuses = [guest.send("/challenges", {"code": code}).status_code for code in codes]
    assert statuses == [200] * (challenges.NEW_CHALLENGES.times - 1) + [429]


@pytest.mark.parametrize("account_has_guessed", [True, False])
def test_a_merge_leaves_one_attempt(guest, owner, friend, account_has_guessed):
    challenge = friend.challenge()
    guests = guest.play(guest.attempt(challenge).json(), "1122")
    accounts = owner.play(owner.attempt(challenge).json(), *["5555"] * account_has_guessed)
    guest.sign_in("owner")
    guest.merge()
    assert owner.attempt(challenge).json() == (accounts if account_has_guessed else guests)
    assert Board.objects.filter(set_aside=True).count() == account_has_guessed


def test_a_merge_leaves_no_attempt_at_ones_own_code(guest, owner):
    guest.play(guest.attempt(owner.challenge()).json(), "1122")
    owner.play(owner.attempt(guest.challenge()).json(), "3632")
    guest.sign_in("owner")
    guest.merge()
    assert not Attempt.objects.exists()
    assert [board.set_aside for board in owner.user.player.boards.all()] == [True, True]
