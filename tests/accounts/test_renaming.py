from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from tests.helpers import Person, at_once, member
from tests.moderation.acts import act, page_of


def rename(person, name):
    return person.send("/account", {"username": name}, method="patch")


def signs_up(name):
    return Person().sign_up(name).status_code == 302


@pytest.fixture
def wait(set_clock):
    return lambda **time: set_clock(timezone.now() + timedelta(**time))


def test_a_name_changes_once_in_30_days_and_a_repeat_is_harmless(owner, wait):
    for _ in range(2):
        assert rename(owner, " @Maple ").json() == {"username": "Maple"}
    wait(days=29, hours=23)
    assert rename(owner, "birch").json()["error"] == "too_soon"
    assert "again from 11 April 2031" in owner.get("/accounts/name/").text
    wait(hours=1)
    assert rename(owner, "owner").status_code == 200
    history = owner.get("/accounts/export/").getvalue().decode()
    assert '"Maple"' in history


@pytest.mark.parametrize("name", ["friend", "FR1END", "sh1thead", "admin_7", "a b", "x", ""])
def test_a_name_that_could_not_sign_up_is_refused_and_costs_no_turn(owner, friend, name):
    assert rename(owner, name).status_code in (409, 422)
    assert owner.post("/accounts/name/", {"username": name}).context["form"].errors
    assert owner.post("/accounts/name/", {"username": "maple"}).status_code == 302


def test_the_old_name_is_held_for_90_days_and_leads_to_them_until_it_is_taken(
    owner, friend, moderator, wait
):
    rename(owner, "maple")
    wait(days=89)
    assert not signs_up("owner")
    assert not signs_up("0wner")
    assert rename(friend, "Owner").json()["error"] == "name_taken"
    assert Person().sign_in("owner").status_code == 302
    wait(days=1)
    assert friend.get("/players/owner/").context["person"] == owner.user
    assert (
        "<strong>owner</strong>, until they changed it" in moderator.get(page_of(owner.user)).text
    )
    assert signs_up("owner")
    assert friend.get("/players/owner/").context["person"] != owner.user


def test_after_a_reset_they_choose_at_once_and_the_reset_name_is_gone_for_good(
    owner, moderator, wait
):
    rename(owner, "realname")
    act(moderator, "reset-name", owner.user)
    assert "Choose a new name" in owner.get("/you/").text
    assert rename(owner, "RealName").json()["error"] == "bad_name"
    assert rename(owner, "maple").status_code == 200
    assert "A moderator changed your name" not in owner.get("/you/").text
    assert rename(owner, "birch").json()["error"] == "too_soon"
    wait(days=100)
    assert owner.get("/players/realname/").status_code == 404
    assert not signs_up("realname")
    act(moderator, "reset-name", owner.user)
    act(moderator, "restore-name", owner.user)
    assert User.objects.get(pk=owner.user.pk).username == "maple"
    assert owner.user.earlier_names.filter(was_reset=True).get().name == "realname"


@pytest.mark.django_db(transaction=True)
def test_of_two_who_want_one_name_at_once_one_gets_it():
    pair = member("ash"), member("birch")
    answers = at_once(*(lambda each=each: rename(each, "maple").status_code for each in pair))
    assert sorted(answers) == [200, 409]
