import pytest

from accounts.models import Player, User
from games.boards.models import Result
from tests.helpers import PASSWORD, Person, at_once, member


def test_a_guests_three_wins_follow_them_through_sign_up_to_another_device(guest):
    for mode in "daily", "unlimited", "unlimited":
        guest.win(mode)
    guest.send("/settings", {"theme": "dark"}, "patch")
    assert guest.sign_up("Newcomer").status_code == 302
    other_device = Person()
    other_device.sign_in("newcomer")
    assert other_device.read("/stats")["won"] == 3
    assert other_device.read("/settings")["theme"] == "dark"
    assert (Player.objects.count(), Result.objects.filter(ranked=True).count()) == (1, 3)


@pytest.mark.parametrize(
    ("name", "says"),
    [
        (" @WILLOW_10 ", "That name is taken"),
        ("ｗｉｌｌｏｗ_10", "That name is taken"),
        ("wil\u200blow_10", "That name is taken"),
        ("WiIIow_10", "looks too much like"),
        ("vvill0w-1o", "looks too much like"),
        ("willоw_10", "only the letters A to Z"),
        ("two words", "cannot have spaces"),
        ("<b>x</b>", "only the letters A to Z"),
        ("ab", "3 to 20 characters"),
        ("a" * 21, "3 to 20 characters"),
        *((name, "staff") for name in ["Adm1n", "the_mod", "M0derator7", "code-breaker"]),
    ],
)
def test_a_taken_imitating_or_odd_name_is_explained_and_kept_in_the_form(guest, name, says):
    member("willow_10")
    response = guest.sign_up(name)
    assert says in response.text
    assert response.context["form"]["username"].value() == name
    assert User.objects.count() == 1


@pytest.mark.parametrize("name", ["badminton", "modest", "@" + "a" * 20])
def test_innocent_names_are_allowed(guest, name):
    guest.sign_up(name)
    assert User.objects.get().username == name.lstrip("@")


@pytest.mark.django_db(transaction=True)
def test_two_sign_ups_for_one_name_make_one_member():
    responses = at_once(*(lambda name=name: Person().sign_up(name) for name in ["twin", "TWIN"]))
    assert sorted(response.status_code for response in responses) == [200, 302]
    assert (User.objects.count(), Player.objects.count()) == (1, 1)


@pytest.mark.parametrize("login", ["Newcomer", " @NEWCOMER ", "New@Example.com"])
def test_sign_in_takes_a_name_however_typed_or_an_address(guest, login):
    Person().sign_up("Newcomer", "new@example.com")
    assert guest.sign_in(login).status_code == 302


def test_signing_out_brings_back_the_guest_and_their_settings(guest, owner):
    guest.win()
    guest.sign_in("owner")
    guest.send("/settings", {"theme": "dark"}, "patch")
    assert (guest.read("/stats")["won"], owner.read("/settings")["theme"]) == (0, "dark")
    guest.post("/accounts/logout/")
    assert (guest.read("/stats")["won"], guest.read("/settings")["theme"]) == (1, "system")


def test_a_password_changed_elsewhere_signs_out_but_keeps_the_guest(guest, owner):
    guest.win()
    guest.sign_in("owner")
    new = {"password1": "a new long one", "password2": "a new long one"}
    owner.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert guest.get("/api/friends").status_code == 401
    assert guest.read("/stats")["won"] == 1


def test_signing_out_after_signing_up_leaves_no_way_into_the_account(guest):
    board = guest.win()
    guest.sign_up("newcomer")
    guest.post("/accounts/logout/")
    assert guest.get(f"/api/boards/{board['id']}").status_code == 404


def test_a_page_drawn_for_another_viewer_cannot_act(owner):
    response = owner.send("/boards", {"mode": "daily"}, headers={"X-Viewer": "guest"})
    assert (response.status_code, response.json()["error"]) == (409, "viewer_changed")


def test_a_superuser_made_on_the_command_line_can_play(guest):
    guest.force_login(User.objects.create_superuser("keeper"))
    assert guest.get("/players/keeper/").status_code == 200
    assert guest.win()["status"] == "won"


def test_deleting_an_account_needs_its_password_and_frees_its_name(owner, friend):
    assert "not your password" in owner.post("/accounts/delete/", {"password": "wrong"}).text
    owner.post("/accounts/delete/", {"password": PASSWORD})
    assert owner.get("/api/friends").status_code == 401
    assert friend.read("/friends")["friends"] == []
    assert Person().sign_up("owner").status_code == 302


def test_a_request_that_crosses_a_sign_out_does_not_wipe_the_new_cookie(guest, owner):
    guest.win()
    guest.sign_in("owner")
    other_tab = Person()
    other_tab.cookies["sessionid"] = guest.cookies["sessionid"].value
    guest.post("/accounts/logout/")
    assert "sessionid" not in other_tab.get("/api/inbox").cookies


def test_a_session_that_names_allauths_own_backend_stays_signed_in(owner):
    owner.force_login(owner.user, "allauth.account.auth_backends.AuthenticationBackend")
    assert owner.get("/api/friends").status_code == 200
