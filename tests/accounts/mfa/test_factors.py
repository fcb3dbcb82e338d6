import json
import re

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session
from django.core import mail

from accounts.mfa import factors
from tests.accounts.mfa.gadgets import (
    PRESENT,
    SECOND_STEP,
    App,
    Passkey,
    key_on,
    options_on,
    recovery_codes_on,
)
from tests.helpers import PASSWORD, Person, ist

NEW_PASSWORD = {"password1": "another long secret", "password2": "another long secret"}
DID_NOT_WORK = "That passkey did not work"


def is_in(person):
    return "_auth_user_id" in person.session


def second_step(code):
    person = Person()
    assert person.sign_in("willow").url == SECOND_STEP
    return person.post(SECOND_STEP, {"code": code}, follow=True).text


def test_a_players_passkey_leaves_their_password_working_alone(willow, guest):
    assert Passkey(willow).added.url == "/accounts/security/"
    guest.sign_in("willow")
    assert is_in(guest)
    assert "Recovery codes" not in guest.get("/accounts/security/").text


def test_a_passkey_replaces_a_forgotten_password_with_no_e_mail(willow, guest, set_clock):
    passkey, change = Passkey(willow), "/accounts/password/change/"
    assert willow.post(change, NEW_PASSWORD).status_code == 200  # Making one is not enough.
    assert passkey.sign_in(guest, next="/stats/").request["PATH_INFO"] == "/stats/"
    set_clock(ist(12, 13))
    assert "Forgotten it? Use a passkey" in guest.post(change, NEW_PASSWORD).text
    passkey.use_at(guest, "/accounts/reauthenticate/passkey/")
    assert guest.post(change, NEW_PASSWORD).status_code == 302
    assert Person().sign_in("willow", NEW_PASSWORD["password1"]).url == "/"


@pytest.mark.parametrize(
    "fault", [{"origin": "https://example.com"}, {"flags": PRESENT}, {"id": b"x"}]
)
def test_a_passkey_fails_for_another_site_or_unlocked_by_nobody_or_unknown(willow, guest, fault):
    passkey = Passkey(willow)
    vars(passkey).update(fault)
    refused = passkey.sign_in(guest, next="/stats/")
    assert DID_NOT_WORK in refused.text
    assert 'value="/stats/"' in refused.text
    assert not is_in(guest)


def test_a_garbled_passkey_is_refused_in_words(willow, guest):
    Passkey(willow)
    for credential in "", "[]", "7", '"x"', "{}", '{"id":1}', '{"response": 1}', "{", "[" * 9999:
        for person, path in [
            (guest, "/accounts/login/passkey/"),
            (willow, "/accounts/reauthenticate/passkey/"),
            (willow, "/accounts/security/passkeys/add/"),
        ]:
            assert DID_NOT_WORK in person.post(path, {"credential": credential}, follow=True).text


@pytest.mark.slow
@pytest.mark.parametrize("junk", [1, "\0", "\ud800", "oA"])
def test_junk_in_any_part_of_a_passkey_breaks_nothing(willow, junk):
    class Spoilt(Passkey):
        def _form(self, **parts):
            credential = json.loads(super()._form(**parts)["credential"])
            (credential if part in outer else credential["response"])[part] = junk
            return {"credential": json.dumps(credential)}

    outer = ["id", "rawId", "type", "response", "clientExtensionResults", "unknown"]
    inner = ["clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle"]
    for part in outer + inner:  # noqa: B007
        passkey = Spoilt(willow)
        assert passkey.added.status_code == 302
        assert passkey.sign_in(Person()).status_code == 200
        Authenticator.objects.all().delete()


def test_only_its_member_removes_a_passkey_and_then_it_is_dead(willow, guest):
    passkey = Passkey(willow)
    remove = f"/accounts/security/passkeys/{Authenticator.objects.get(type='webauthn').pk}/remove/"
    (other := Person()).sign_up("another")
    assert other.post(remove).status_code == 404
    assert "That passkey is removed" in willow.post(remove, follow=True).text
    assert DID_NOT_WORK in passkey.sign_in(guest).text
    assert not Authenticator.objects.exists()


def test_passkeys_are_limited_and_name_no_address(willow):
    EmailAddress.objects.create(user=willow.user, email="typo@example.com", primary=True)
    for _ in range(factors.MOST_PASSKEYS + 1):
        Passkey(willow)
    page = willow.get("/accounts/security/passkeys/add/")
    assert "as many passkeys as you can" in page.text
    assert len(options_on(page)["excludeCredentials"]) == factors.MOST_PASSKEYS
    assert options_on(page)["user"]["name"] == "willow"


def test_a_change_later_on_asks_for_the_password_and_then_goes_ahead(willow, set_clock):
    App(willow)
    set_clock(ist(12, 13))
    for path in "passkeys/add", "codes":
        assert willow.get(f"/accounts/security/{path}/").url.startswith(
            "/accounts/reauthenticate/?"
        )
    asked = willow.post("/accounts/security/app/remove/")
    assert Authenticator.objects.count() == 2
    willow.post(asked.url, {"password": PASSWORD})
    assert not Authenticator.objects.exists()


def test_an_older_session_must_pass_the_second_step_to_see_or_change_it(willow, guest):
    guest.sign_in("willow")
    app = App(willow)
    guest.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for method, path in ("get", "codes"), ("get", "passkeys/add"), ("post", "app/remove"):
        asked = getattr(guest, method)(f"/accounts/security/{path}/")
        assert asked.url.startswith("/accounts/reauthenticate/app/")
    guest.post(asked.url, {"code": app.code()})
    assert recovery_codes_on(guest.get("/accounts/security/codes/")) == app.recovery_codes


def test_a_code_works_once_however_it_is_typed(willow):
    app = App(willow)
    assert len(app.recovery_codes) == 10
    for code in app.code(), app.recovery_codes[0]:
        typed = f" {code[:3]} {code[3:]}".translate(str.maketrans("0123456789", "०१२३४५६७८९"))
        assert "Signed in as willow" in second_step(typed)
        assert "That code is wrong, too old or already used" in second_step(code)
    assert "You have 9 left" in willow.get("/accounts/security/").text


def test_the_set_up_page_keeps_its_key_for_an_hour(willow, set_clock):
    first = key_on(willow.get("/accounts/security/app/"))
    assert key_on(willow.get("/accounts/security/app/")) == first
    set_clock(ist(12, 14))
    willow.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert key_on(willow.get("/accounts/security/app/")) != first


def test_the_set_up_code_signs_nobody_in(willow):
    assert "already used" in second_step(App(willow).first_code)


def test_new_recovery_codes_end_the_old(willow):
    old = App(willow).recovery_codes
    new = recovery_codes_on(willow.post("/accounts/security/codes/new/", follow=True))
    assert "That code is wrong" in second_step(old[0])
    assert "Signed in as willow" in second_step(new[0])


def test_five_wrong_codes_stop_codes_for_minutes_and_twenty_for_the_day(willow, guest, set_clock):
    app, passkey = App(willow), Passkey(willow)
    for minute in 0, 10, 20, 30:
        set_clock(ist(12, 12, minute))
        guest.sign_in("willow")
        for _ in range(5):
            guest.post(SECOND_STEP, {"code": "1"})
        assert "Too many wrong tries" in guest.post(SECOND_STEP, {"code": app.code()}).text
    set_clock(ist(12, 20))
    assert "Too many wrong codes for one day" in second_step(app.code())
    assert "Signed in as willow" in passkey.sign_in(Person()).text


def test_a_reset_link_does_not_skip_the_second_step(willow, guest):
    App(willow)
    EmailAddress.objects.create(user=willow.user, email="w@example.com", verified=True)
    guest.post("/accounts/password/reset/", {"email": "w@example.com"})
    form = guest.get(re.search(r"http\S+", mail.outbox[-1].body)[0]).url
    for _ in range(2):  # The second is a repeat after a lost answer.
        guest.post(form, NEW_PASSWORD)
        assert not is_in(guest)
    assert "One more step" in guest.get(SECOND_STEP).text


def test_no_secret_is_stored_in_the_clear_or_exported(willow):
    app, passkey = App(willow), Passkey(willow)
    seed = Authenticator.objects.get(type="recovery_codes").wrap()
    stored = [factor.data for factor in Authenticator.objects.all()]
    stored += [session.get_decoded() for session in Session.objects.all()]
    assert app.key.replace(" ", "") not in json.dumps(stored)
    assert not re.fullmatch("[0-9a-f]+", seed.instance.data["seed"])
    assert passkey.added.status_code == 302
    factors = willow.download()["sign_in"]["factors"]
    assert [each["kind"] for each in factors] == ["authenticator app", "recovery codes", "passkey"]
    assert {key for each in factors for key in each} == {"kind", "name", "added_at", "last_used_at"}


def test_with_the_old_key_lost_codes_say_why_they_fail_and_new_ones_work(willow, settings):
    app, passkey = App(willow), Passkey(willow)
    settings.SECRET_KEY = "another key"
    for code in app.code(), app.recovery_codes[0]:
        assert "key has changed" in second_step(code)
    passkey.sign_in(person := Person())
    assert "key has changed" in person.get("/accounts/security/codes/").text
    codes = recovery_codes_on(person.post("/accounts/security/codes/new/", follow=True))
    assert "Signed in as willow" in second_step(codes[0])

    settings.SECRET_KEY = "a third key"
    passkey.sign_in(person := Person())
    person.post("/accounts/security/app/remove/")
    app = App(person)
    for code in app.code(), app.recovery_codes[0]:
        assert "Signed in as willow" in second_step(code)
