"""What holds for a password must hold for a passkey, a code and a provider."""

import pytest

from accounts.models import FOR_GOOD, Player, User
from tests.accounts.mfa.gadgets import SECOND_STEP, App, Passkey
from tests.helpers import PASSWORD, Person, ist

WAYS = [
    "password",
    "passkey",
    "app",
    "recovery code",
    "second passkey",
    "provider",
    "provider, app",
]


@pytest.fixture(params=WAYS)
def steps(request, willow):
    """What a visitor does to sign in as willow by one way."""

    def password(person):
        form = {"login": "willow", "password": PASSWORD}
        return person.post("/accounts/login/", form, follow=True)

    def typing(code):
        return lambda person: person.post(SECOND_STEP, {"code": code()}, follow=True)

    if request.param.startswith("provider"):
        provider = request.getfixturevalue("provider")
        provider.sign_in(willow, process="connect")
    match request.param:
        case "password":
            return [password]
        case "passkey":
            return [Passkey(willow).sign_in]
        case "app":
            return [password, typing(App(willow).code)]
        case "recovery code":
            return [password, typing(App(willow).recovery_codes.pop)]
        case "second passkey":
            App(willow)
            passkey = Passkey(willow)
            return [password, lambda person: passkey.use_at(person, SECOND_STEP)]
        case "provider":
            return [provider.sign_in]
        case "provider, app":
            return [provider.sign_in, typing(App(willow).code)]


def go_through(steps, person):
    for step in steps:
        assert "_auth_user_id" not in person.session
        page = step(person)
    return page


def test_a_guests_rounds_are_offered_and_merged(steps, guest, willow):
    guest.win()
    assert "Add the rounds played as a guest" in go_through(steps, guest).text
    guest.merge()
    assert not Player.objects.guests().exists()
    assert len(willow.download()["rounds"]) == 1


def test_a_suspension_holds(steps, guest):
    User.objects.update(suspended_until=FOR_GOOD, suspension_reason="Rude")
    assert "You are suspended for good" in go_through(steps, guest).text
    assert guest.send("/boards", {"mode": "unlimited"}).json()["error"] == "suspended"
    assert guest.get("/accounts/security/").status_code == 403


def guess_five_times():
    for _ in range(5):
        Person().sign_in("willow", "a wrong guess")


def test_a_strangers_guesses_stop_only_passwords(steps, guest):
    guess_five_times()
    if steps[0].__name__ == "password":
        assert "Too many wrong tries" in steps[0](guest).text
        assert "_auth_user_id" not in guest.session
    else:
        assert "Signed in as willow" in go_through(steps, guest).text


def test_a_browser_that_has_signed_in_before_gets_past_a_strangers_guesses(steps, guest, set_clock):
    go_through(steps, guest)
    guest.post("/accounts/logout/")
    set_clock(ist(12, 13))
    guess_five_times()
    assert "Signed in as willow" in go_through(steps, guest).text


def test_a_member_who_is_not_active_stays_out(steps, guest):
    User.objects.update(is_active=False)
    steps[0](guest)
    assert "_auth_user_id" not in guest.session
    assert guest.get(SECOND_STEP).url == "/accounts/login/"


def test_the_device_is_listed(steps, guest, willow):
    go_through(steps, guest)
    assert len(willow.download()["sign_in"]["devices"]) == 2
