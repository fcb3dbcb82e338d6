import re

import pytest
from django.db import IntegrityError

from accounts.models import Friendship, Player
from social.friends import friendships
from tests.helpers import at_once, ist, member, without_tokens

NOBODY = {"friends": [], "incoming": [], "outgoing": [], "blocked": []}


@pytest.mark.parametrize(
    "typed",
    [
        "OUTSIDER",
        "  outsider ",
        "@Outsider",
        "\ufeffoutsider\u00a0",
        "https://a.test/players/outsider/?x=1",
    ],
)
def test_a_name_finds_its_player_however_it_is_typed(owner, outsider, typed):
    assert owner.ask(typed).json()["outgoing"] == ["outsider"]
    assert outsider.read("/friends")["incoming"] == ["owner"]


def test_a_friend_shows_with_todays_score(owner, friend, set_clock):
    friend.win("daily", guesses=4)
    assert owner.read("/friends")["friends"][0]["daily"] == {"won": True, "score": 4}
    set_clock(ist(13, 12))
    assert owner.read("/friends")["friends"][0]["daily"] is None


@pytest.mark.parametrize(
    ("typed", "status", "says"),
    [
        ("nobody", 404, "no player with that name"),
        ('"><script>', 404, "no player with that name"),
        ("a\x00b", 404, "no player with that name"),
        (" @ ", 422, "Type a player"),
        ("@Owner", 422, "your own name"),
        ("Friend", 409, "already friends"),
        ("Outsider", 409, "already asked"),
        ("Blocked", 409, "Unblock them first"),
    ],
)
def test_a_refused_request_is_explained_and_keeps_what_was_typed(
    owner, friend, outsider, blocked, typed, status, says
):
    owner.ask("outsider")
    assert owner.ask(typed).status_code == status
    page = owner.post("/friends/", {"username": typed})
    assert (page.status_code, page.context["typed"]) == (status, typed)
    assert says in page.text
    assert "<script>" not in page.text


@pytest.mark.parametrize(("who", "action"), [(0, "cancel"), (1, "decline")])
def test_a_request_can_be_withdrawn_or_declined(owner, outsider, who, action):
    owner.ask("outsider")
    [owner, outsider][who].post(
        "/friends/", {"action": action, "username": ["outsider", "owner"][who]}
    )
    assert owner.read("/friends") == outsider.read("/friends") == NOBODY


def test_only_the_one_asked_can_accept(owner, outsider):
    owner.ask("outsider")
    assert owner.post("/friends/", {"action": "accept", "username": "outsider"}).status_code == 404
    assert not Friendship.objects.accepted().exists()


def test_removing_a_friend_removes_both_ways(owner, friend):
    assert friend.send("/friends/owner", method="delete").json() == owner.read("/friends") == NOBODY


def test_a_blocked_player_is_dropped_and_refused_without_being_told_why(owner, friend):
    owner.send("/blocks", {"username": "friend"})
    response = friend.ask("owner")
    assert response.status_code == 403
    assert "block" not in response.text.lower()
    assert friend.read("/friends") == NOBODY
    owner.send("/blocks/friend", method="delete")
    assert friend.ask("owner").status_code == 200


def test_lifting_ones_own_block_leaves_the_other_players(owner, blocked):
    blocked.send("/blocks", {"username": "owner"})
    blocked.send("/blocks/owner", method="delete")
    assert blocked.ask("owner").status_code == 403


@pytest.mark.slow
def test_too_many_requests_are_refused_for_an_hour(owner, outsider, set_clock):
    for _ in range(20):
        assert owner.ask("outsider").status_code == 200
        owner.send("/friends/outsider", method="delete")
    assert owner.ask("outsider").status_code == 429
    set_clock(ist(12, 13, 1))
    assert owner.ask("outsider").status_code == 200


def test_a_full_list_takes_no_more(owner, friend, outsider, monkeypatch):
    monkeypatch.setattr(friendships, "MOST_FRIENDS", 1)
    assert owner.ask("outsider").json()["error"] == "list_full"
    outsider.ask("owner")
    assert owner.ask("outsider").json()["error"] == "list_full"


@pytest.mark.django_db(transaction=True)
def test_crossed_requests_at_one_instant_give_one_friendship():
    one, other = member("one"), member("other")
    for _ in range(5):
        responses = at_once(lambda: one.ask("other"), lambda: other.ask("one"))
        assert [response.status_code for response in responses] == [200, 200]
        assert Friendship.objects.get().accepted_at
        Friendship.objects.all().delete()


def test_the_database_refuses_a_pair_the_other_way_round(owner, friend):
    with pytest.raises(IntegrityError, match="one_friendship_per_pair"):
        Friendship.objects.create(sender=friend.user, receiver=owner.user)


def test_a_profile_shows_records_and_rounds_and_nothing_of_todays_code(guest):
    def profile_after_winning(name, secret):
        person = member(name)
        Player.objects.update(guest_name="Calm Owl")  # It gives a profile its picture.
        person.play(person.open("daily", secret=secret), "6666", secret)
        return without_tokens(guest.get(f"/players/{name}/").text.replace(name, ""))

    page = profile_after_winning("twin_a", "1234")
    assert page == profile_after_winning("twin_b", "5533")
    assert "<strong>999</strong>" in page
    assert "1 day in a row" in page
    assert "999 points in 0:00" in page
    assert "/stats/rounds/" not in page


@pytest.mark.parametrize("action", ["cancel", "decline"])
def test_a_stale_cancel_or_decline_does_not_end_a_friendship(owner, friend, action):
    assert owner.post("/friends/", {"action": action, "username": "friend"}).status_code == 409
    assert Friendship.objects.accepted().exists()


def test_whoever_asked_hears_of_the_acceptance(owner, outsider, set_clock):
    owner.ask("outsider")
    assert (owner.read("/inbox")["asked"], owner.read("/inbox")["accepted"]) == (["outsider"], [])
    outsider.ask("owner")
    assert (owner.read("/inbox")["accepted"], outsider.read("/inbox")["accepted"]) == (
        ["outsider"],
        [],
    )
    set_clock(ist(20, 12))
    assert (owner.read("/inbox")["friends"], owner.read("/inbox")["accepted"]) == (["outsider"], [])


def test_declining_does_not_tell_whether_a_room_exists(owner, outsider):
    real = outsider.host()
    tries = [real["code"], "BCDFGH", real["id"], "0" * 8 + real["id"][8:]]
    assert {owner.post("/friends/", {"declined_room": room}).status_code for room in tries} == {302}


def test_the_headers_sign_in_leads_back_to_the_page_it_was_on(guest, owner):
    path = f"/rooms/{owner.host()['id']}/"
    (link,) = set(re.findall(r'href="(/accounts/login/[^"]*)"', guest.get(path).text))
    assert guest.get(link).context["redirect_field_value"] == path
    assert link in guest.get(link.replace("login", "signup")).text.partition("<main")[0]
