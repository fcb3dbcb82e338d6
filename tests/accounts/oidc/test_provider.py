import re
import time
from dataclasses import replace

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.sessions.models import Session
from django.core.cache import cache

from accounts.models import Player, User
from tests.accounts.oidc.provider import running
from tests.helpers import PASSWORD, Person, ist

NAME, FAILED = "/accounts/provider/name/", "That sign-in did not go through"


@pytest.fixture
def pupil(provider):
    """A member with no password."""
    person = Person()
    provider.sign_in(person)
    person.post(NAME, {"username": "pupil"})
    return person


def sign_in_again(provider, person, path):
    """Presses the button of “Is that you?”."""
    page = person.get("/accounts/reauthenticate/", {"next": path}, follow=True).text
    form = page.partition('action="/accounts/provider/"')[2].partition("</form>")[0]
    return provider.sign_in(person, **dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))


def may_set_a_password(person):
    return person.get("/accounts/password/set/").status_code == 200


def test_it_is_offered_only_when_the_host_names_one(guest, request):
    assert "Continue with" not in guest.get("/accounts/login/").text
    request.getfixturevalue("provider")
    assert "Continue with" in guest.get("/accounts/login/").text


def test_a_newcomer_chooses_a_name_and_keeps_their_rounds(provider, guest, owner):
    guest.win()
    assert "Choose a name" in provider.sign_in(guest, next="/stats/").text
    assert "That name is taken" in guest.post(NAME, {"username": "Owner"}).text
    assert "mistaken for the site" in guest.post(NAME, {"username": "admin"}).text
    assert guest.post(NAME, {"username": " @pupil "}).url == "/stats/"
    assert not Player.objects.guests().exists()
    download = guest.download()
    assert (download["account"]["username"], len(download["rounds"])) == ("pupil", 1)
    assert download["sign_in"]["providers"][0]["subject"] == "pupil-17"
    assert "Signed in as pupil" in provider.sign_in(Person()).text


def test_nothing_but_an_id_is_asked_for_or_kept(provider, pupil):
    provider.claims["sub"] = "still choosing a name"
    provider.sign_in(Person())
    assert provider.last_asked["scope"] == "openid"
    kept = [each.get_decoded() for each in Session.objects.all()]
    kept += [*SocialAccount.objects.values(), *User.objects.values()]
    assert not [word for word in ("Real Name", "real@", "live token", "eyJ") if word in str(kept)]
    assert not EmailAddress.objects.exists()
    assert not SocialToken.objects.exists()


def test_an_address_or_another_issuers_id_opens_nobodys_account(provider, pupil, owner, settings):
    EmailAddress.objects.create(user=owner.user, email="real@example.com", verified=True)
    with running() as other:
        settings.OIDC = replace(settings.OIDC, issuer=other.url)
        other.claims["email_verified"] = True
        assert "Choose a name" in other.sign_in(Person()).text


def test_a_sign_up_left_on_a_shared_computer_lapses(provider, guest, set_clock):
    provider.sign_in(guest)
    set_clock(ist(12, 13))
    assert FAILED in guest.post(NAME, {"username": "pupil"}, follow=True).text
    assert not User.objects.exists()


def test_two_devices_make_one_account(provider, guest):
    provider.sign_in(guest)
    provider.sign_in(first := Person())
    first.post(NAME, {"username": "pupil"})
    assert FAILED in guest.post(NAME, {"username": "again"}, follow=True).text
    assert User.objects.count() == 1


@pytest.mark.parametrize("claims", [{"aud": "another site"}, {"iss": "another"}, {"exp": 1}])
def test_a_token_that_is_not_ours_or_is_old_is_refused(provider, pupil, guest, claims):
    provider.claims |= claims
    assert FAILED in provider.sign_in(guest).text
    assert "_auth_user_id" not in guest.session


def test_the_way_back_works_only_in_the_browser_that_left(provider, pupil, guest):
    assert FAILED in guest.get(provider.way_back(Person()), follow=True).text
    assert "_auth_user_id" not in guest.session


def test_a_provider_that_is_down_is_an_error_and_saying_no_is_not(provider, guest):
    provider.error = "access_denied"
    declined = provider.sign_in(guest, next="/stats/")
    assert declined.redirect_chain == [("/accounts/login/?next=%2Fstats%2F", 302)]
    assert FAILED not in declined.text
    provider.error = None
    way_back = provider.way_back(guest)
    provider.is_down = True
    assert FAILED in guest.get(way_back, follow=True).text
    cache.clear()
    assert FAILED in guest.post("/accounts/provider/", follow=True).text


def test_linking_later_on_needs_the_password_and_can_be_undone(provider, owner, willow):
    assert "Is that you?" in provider.sign_in(owner, process="connect").text
    assert provider.last_asked["prompt"] == "login"  # Not whoever used this computer last.
    assert not SocialAccount.objects.exists()
    owner.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "linked to another player" in provider.sign_in(willow, process="connect").text
    assert SocialAccount.objects.get().user == owner.user
    assert "no longer linked" in owner.post("/accounts/provider/unlink/", follow=True).text
    assert not SocialAccount.objects.exists()


def test_the_only_way_in_is_not_unlinked_until_there_is_a_password(provider, pupil, set_clock):
    assert pupil.post("/accounts/provider/unlink/").url == "/accounts/password/set/"
    set_clock(ist(12, 13))
    sign_in_again(provider, pupil, "/accounts/password/set/")
    pupil.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    pupil.post("/accounts/provider/unlink/")
    assert not SocialAccount.objects.exists()
    assert Person().sign_in("pupil").url == "/"


def test_a_member_with_no_password_signs_in_again_to_leave(provider, pupil, set_clock):
    set_clock(ist(12, 13))
    assert "Sign in again" in pupil.post("/accounts/delete/").text
    assert "Delete for good" in sign_in_again(provider, pupil, "/accounts/delete/").text
    pupil.post("/accounts/delete/")
    assert not User.objects.exists()


@pytest.mark.parametrize("age", [3 * 86400, None, "now", True, -86400, float("nan")])
def test_a_session_left_open_at_the_provider_proves_nothing(provider, pupil, set_clock, age):
    set_clock(ist(15, 12))
    provider.obeys_max_age = False
    provider.claims["auth_time"] = time.time() - age if type(age) in (int, float) else age
    assert "did not confirm" in sign_in_again(provider, pupil, "/accounts/password/set/").text
    assert (provider.last_asked["prompt"], provider.last_asked["max_age"]) == ("login", "0")
    assert not may_set_a_password(pupil)
    pupil.post("/accounts/logout/")
    assert "Signed in as pupil" in provider.sign_in(pupil).text
    assert not may_set_a_password(pupil)


def test_whoever_finds_a_member_signed_in_adds_no_way_in(provider, pupil, set_clock):
    set_clock(ist(15, 12))
    provider.sign_in(pupil)
    for path in "security/passkeys/add/", "security/app/", "password/change/":
        assert "Is that you?" in pupil.get(f"/accounts/{path}", follow=True).text
    pupil.post("/accounts/email/", {"action_add": "", "email": "next@example.com"})
    assert not EmailAddress.objects.exists()
    provider.claims["sub"] = "pupil-18"
    provider.sign_in(pupil, process="connect")
    sign_in_again(provider, pupil, "/")
    assert SocialAccount.objects.get().uid == "pupil-17"


def test_a_sign_in_just_made_at_the_provider_is_proof_enough(provider, pupil, guest):
    provider.claims["auth_time"] = time.time() - 10
    provider.sign_in(guest)
    assert may_set_a_password(guest)


def test_the_next_pupils_own_sign_in_proves_nothing(provider, pupil, set_clock):
    set_clock(ist(15, 12))
    provider.claims["sub"] = "pupil-18"
    assert "not linked to this" in sign_in_again(provider, pupil, "/accounts/password/set/").text
    assert not may_set_a_password(pupil)


@pytest.mark.parametrize("listed", [None, ["client_secret_basic", "client_secret_post"]])
@pytest.mark.parametrize("method", ["client_secret_basic", "client_secret_post"])
def test_the_secret_goes_as_the_client_was_registered(provider, method, listed):
    provider.method = method
    provider.about = {"token_endpoint_auth_methods_supported": listed}
    for _ in range(3):
        assert "Choose a name" in provider.sign_in(Person()).text
    assert provider.discoveries == 1
    assert provider.unknown_clients <= 1


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda tokens: {"id_token": tokens["id_token"]}, "no access_token"),
        (lambda tokens: {"access_token": tokens["access_token"]}, "no id_token"),
        (lambda tokens: {"error": tokens["id_token"]}, "no access_token"),
        (lambda tokens: list(tokens.values()), "no access_token"),
        (lambda tokens: tokens | {"id_token": "eyJ", "expires_in": "soon"}, "segments"),
    ],
)
def test_a_strange_reply_is_logged_by_its_fault_without_its_tokens(
    provider, guest, caplog, spoil, reason
):
    provider.spoil = spoil
    assert FAILED in provider.sign_in(guest).text
    assert reason in caplog.text
    assert not re.search("eyJ|live token", caplog.text)


@pytest.mark.parametrize(
    ("about", "reason"),
    [
        ({"issuer": "https://id.example.com"}, "calls itself 'https://id.example.com'"),
        ({"authorization_endpoint": "javascript:1"}, "authorization_endpoint"),
        ({"token_endpoint": None}, "token_endpoint"),
    ],
)
def test_a_provider_that_describes_itself_wrongly_is_refused(
    provider, guest, caplog, about, reason
):
    provider.about = about
    assert FAILED in guest.post("/accounts/provider/", follow=True).text
    assert reason in caplog.text


def test_after_a_new_client_id_no_second_account_is_made_unawares(provider, willow, settings):
    provider.sign_in(willow, process="connect")
    provider.client_id, provider.claims["sub"] = "registered anew", "another id for pupil-17"
    settings.OIDC = replace(settings.OIDC, client_id=provider.client_id)
    assert "has been set up anew" in provider.sign_in(newcomer := Person()).text
    assert "Tick the box" in newcomer.post(NAME, {"username": "again"}).text
    assert "Link it" in willow.get("/accounts/security/").text
    provider.sign_in(willow, process="connect")
    assert SocialAccount.objects.get().uid == provider.claims["sub"]
    provider.claims["sub"] = "pupil-18"
    assert "has been set up anew" not in provider.sign_in(Person()).text
