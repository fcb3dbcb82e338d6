"""A twin sends the first request, and its answer, with any new cookies, never arrives."""

import re
from urllib.parse import urlencode

import httpx
import pytest
from django.db import transaction

from accounts.models import Player, User
from common.models import Receipt
from moderation.models import ModerationEntry, Report
from social.rooms.models import Seat
from tests.helpers import PASSWORD, Person, at_once, ist, member, wait_for

OFFER = "Add the rounds played as a guest"
NEW = {"password1": "a new long one", "password2": "a new long one"}


def drawn_form(person, path, **fields):
    """Returns what sends it, as a browser does."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', person.get(path).text)[1]
    body = urlencode(fields | {"csrfmiddlewaretoken": token})

    def send(sender, **options):
        sender.handler.enforce_csrf_checks = True
        return sender.post(path, body, content_type="application/x-www-form-urlencoded", **options)

    return send


def test_a_guest_who_signs_in_twice_is_still_offered_their_rounds(guest, owner):
    guest.win()
    guest.twin().sign_in("owner")
    assert OFFER in guest.get(guest.sign_in("owner").url).text


def test_a_guest_from_before_the_browser_cookie_gains_one_on_any_page(guest, owner):
    guest.win()
    del guest.cookies["browser"]
    Player.objects.update(browser=None)
    guest.get("/accounts/login/")
    guest.twin().sign_in("owner")
    assert guest.read("/stats")["won"] == 1


def test_a_guest_comes_back_after_a_sign_out_whose_answer_was_lost(guest, owner):
    guest.win()
    guest.sign_in("owner")
    guest.twin().post("/accounts/logout/")
    assert "sessionid" not in guest.get("/sw.js", headers={"Accept": "*/*"}).cookies
    guest.get("/", headers={"Accept": "text/html"})
    del guest.cookies["browser"]  # The page gave the guest a session again.
    assert guest.read("/stats")["won"] == 1


def test_the_browser_cookie_is_no_way_into_the_account_that_its_guest_became(guest):
    board = guest.win()
    guest.twin().sign_up("newcomer")
    assert guest.get(f"/api/boards/{board['id']}").status_code == 404
    assert guest.open()["id"] != board["id"]


def test_a_sign_up_sent_again_signs_its_maker_in_and_nobody_else(guest):
    guest.win()
    guest.twin().sign_up("newcomer")
    other = {"username": "newcomer", **NEW}
    assert "That name is taken" in guest.twin().post("/accounts/signup/", other).text
    assert "That name is taken" in Person().sign_up("newcomer").text
    assert "Signed in as newcomer" in guest.get(guest.sign_up("newcomer").url).text
    assert guest.read("/stats")["won"] == 1


@pytest.mark.django_db(transaction=True)
def test_a_first_time_guest_who_joins_twice_takes_one_seat():
    room, newcomer = Person().host(), Person()
    newcomer.get(f"/rooms/{room['id']}/")
    tabs = [newcomer.twin(), newcomer.twin()]
    answers = at_once(*(lambda tab=tab: tab.post(f"/rooms/{room['id']}/") for tab in tabs))
    assert [answer.status_code for answer in answers] == [302, 302]
    assert Seat.objects.count() == 2
    assert [len(tab.see(room)["players"]) for tab in tabs] == [2, 2]


@pytest.mark.parametrize(
    ("path", "fields", "says"),
    [
        ("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}, "successfully changed"),
        ("/accounts/delete/", {"password": PASSWORD}, "has been deleted"),
        ("/players/outsider/report/", {"reason": "name"}, "Thank you"),
        ("/friends/", {"username": "outsider", "action": "request"}, "Request sent"),
    ],
)
def test_a_form_sent_again_gets_its_first_answer(owner, outsider, path, fields, says):
    send = drawn_form(owner, path, **fields)
    send(owner.twin())
    assert says in send(owner, follow=True).text
    assert not Report.objects.filter(times__gt=1).exists()


@pytest.mark.django_db(transaction=True)
def test_a_form_sent_twice_at_once_acts_once():
    reporter, _ = member("owner"), member("outsider")
    send = drawn_form(reporter, "/players/outsider/report/", reason="name")
    answers = at_once(*[lambda: send(reporter.twin()).status_code] * 3)
    assert (answers, Report.objects.get().times) == ([302] * 3, 1)


def test_another_browser_with_the_same_form_is_not_given_its_cookies(guest, owner):
    send = drawn_form(guest, "/accounts/login/", login="owner", password=PASSWORD)
    send(guest)
    victim = Person()
    victim.get("/")
    assert send(victim).status_code == 403
    assert victim.get("/api/friends").status_code == 401
    assert PASSWORD not in str(Receipt.objects.values())


def test_a_form_that_was_refused_can_be_sent_again(owner, outsider):
    outsider.send("/blocks", {"username": "owner"})
    send = drawn_form(owner, "/friends/", username="outsider", action="request")
    assert send(owner).status_code == 403
    outsider.send("/blocks/owner", method="delete")
    assert send(owner).status_code == 302


def test_suspending_twice_is_logged_once(moderator, owner):
    for act in "suspend", "reset-name":
        path = f"/admin/accounts/user/act/{act}/?ids={owner.user.pk}"
        for _ in range(2):
            moderator.post(path, {"reason": "Rude", "days": 7})
    assert (
        ModerationEntry.objects.count() == User.objects.get(pk=owner.user.pk).notices.count() == 2
    )


def test_reloading_a_mistyped_sign_in_after_a_good_one_just_goes_on(guest, owner, set_clock):
    mistyped = drawn_form(guest, "/accounts/login/", login="owner", password="x", next="/stats/")
    mistyped(guest)
    drawn_form(guest, "/accounts/login/", login="owner", password=PASSWORD)(guest)
    set_clock(ist(12, 13))
    assert mistyped(guest).url == "/stats/"


def test_a_stale_form_blames_cookies_only_if_there_are_none(owner, outsider):
    send = drawn_form(owner, "/friends/", username="outsider")
    owner.cookies["csrftoken"] = "a" * 32
    stale = send(owner, headers={"Referer": "http://testserver/friends/"})
    assert stale.status_code == 403
    assert "ookies" not in stale.text
    assert 'href="/friends/">Open the page again' in stale.text
    assert "needs cookies" in send(Person()).text


@pytest.mark.parametrize("key", ["abcdefgh\\000ij", "é" * 12, "a" * 500])
def test_a_mangled_session_cookie_is_no_session(db, key):
    assert Person().get("/", headers={"Cookie": f'sessionid="{key}"'}).status_code == 200


def test_a_form_whose_sender_left_while_it_ran_is_still_seen_through(server, owner):
    token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', owner.get("/accounts/delete/").text)
    form = {"csrfmiddlewaretoken": token[1], "oldpassword": PASSWORD, **NEW}
    cookies = {name: cookie.value for name, cookie in owner.cookies.items()}
    with httpx.Client(base_url=server.url, cookies=cookies, timeout=30) as browser:
        browser.get("/help/")
        with transaction.atomic():
            User.objects.select_for_update().get()  # Holds the view at its last step.
            with pytest.raises(httpx.ReadTimeout):
                browser.post("/accounts/password/change/", data=form, timeout=1.5)
        wait_for(lambda: Receipt.objects.exclude(location="").exists())
        again = browser.post("/accounts/password/change/", data=form)
    assert again.headers["Location"] == "/accounts/password/change/"
    assert httpx.get(f"{server.url}/api/friends", cookies=again.cookies).status_code == 200
