import re
import threading

import pytest
from allauth.account.models import EmailAddress
from django.utils.html import strip_tags

from hosting.local.ports import free_port
from tests.helpers import PASSWORD, Person, ist

pytestmark = pytest.mark.django_db
ADDRESS = "lost@example.com"
NEW = {"password1": "a new long one", "password2": "a new long one"}


def link_in(mail):
    found = re.search(r"/accounts/\S+", mail.body)
    return found and found[0]


def signed_up(name, address=ADDRESS):
    person = Person()
    assert person.sign_up(name, address).status_code == 302
    return person


def ask_for_reset(person, address=ADDRESS):
    return person.post("/accounts/password/reset/", {"email": address}, follow=True)


def change(person, action, address=ADDRESS):
    return person.post("/accounts/email/", {"email": address, action: ""}, follow=True)


@pytest.fixture
def forgetful(mailoutbox):
    person = signed_up("forgetful")
    person.post(link_in(mailoutbox.pop()))
    return person


@pytest.fixture
def mail_is_down(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()


def test_a_confirmed_address_resets_the_password_and_lifts_the_lock_out(
    forgetful, guest, mailoutbox
):
    for _ in range(5):
        guest.sign_in("forgetful", "wrong")
    ask_for_reset(guest)
    guest.post(guest.get(link_in(mailoutbox[-1])).url, NEW)
    assert Person().sign_in("forgetful").status_code == 200
    assert Person().sign_in("forgetful", "a new long one").status_code == 302


def test_a_reset_whose_answer_was_lost_can_be_sent_again(forgetful, guest, mailoutbox):
    ask_for_reset(guest)
    form = guest.get(link_in(mailoutbox[-1])).url
    guest.twin().post(form, NEW)
    assert "has expired" in guest.twin().post(form, {"password1": "some other one"}).text
    assert "Signed in as forgetful" in guest.post(form, NEW, follow=True).text


def test_whoever_gets_a_mistyped_addresss_mail_cannot_take_the_account(guest, mailoutbox):
    signed_up("clumsy")
    (mail,) = mailoutbox
    assert "clumsy" not in mail.body
    assert guest.post(link_in(mail)).url.startswith("/accounts/login/")
    assert "Nothing to confirm" in signed_up("stranger", "").post(link_in(mail)).text
    assert not EmailAddress.objects.get().verified
    ask_for_reset(guest)
    assert "never been confirmed" in mailoutbox[-1].body
    assert link_in(mailoutbox[-1]) is None


def test_a_member_who_forgot_the_password_can_still_confirm_and_then_reset(mailoutbox, set_clock):
    person = signed_up("forgetful")
    set_clock(ist(25, 12))
    assert "not confirmed" in person.get("/settings/").text
    change(person, "action_send")
    link = link_in(mailoutbox[-1])
    assert f"Is {ADDRESS} the address of forgetful?" in strip_tags(person.get(link).text)
    person.post(link)
    assert "not confirmed" not in person.get("/settings/").text
    ask_for_reset(Person())
    assert "/reset/key/" in link_in(mailoutbox[-1])


def test_a_typo_does_not_keep_the_addresss_true_owner_out(mailoutbox):
    signed_up("clumsy")
    signed_up("rightful").post(link_in(mailoutbox[-1]))
    assert EmailAddress.objects.get(verified=True).user.username == "rightful"
    assert (
        "Signed in as rightful"
        in Person()
        .post("/accounts/login/", {"login": ADDRESS, "password": PASSWORD}, follow=True)
        .text
    )


def test_no_form_tells_which_addresses_play_here(forgetful):
    def said(name, address):
        person = Person()
        pages = [person.get(person.sign_up(name, address).url), ask_for_reset(Person(), address)]
        words = [re.findall(r'class="(?:message|card">\s*If)[^<]*', page.text) for page in pages]
        return str(words).replace(name, "").replace(address, "")

    assert said("prying", ADDRESS) == said("curious", "unknown@example.com")


def test_a_mistyped_first_address_can_be_removed():
    person = signed_up("clumsy")
    change(person, "action_add", "right@example.com")
    change(person, "action_remove")
    person.get("/accounts/email/")
    assert [each.email for each in EmailAddress.objects.all()] == ["right@example.com"]


def test_a_device_left_signed_in_cannot_add_an_address(set_clock):
    person = signed_up("careless", "")
    set_clock(ist(12, 13))
    assert "Is that you?" in change(person, "action_add").text
    assert not EmailAddress.objects.exists()
    person.post("/accounts/reauthenticate/", {"password": PASSWORD}, follow=True)
    assert "not confirmed" in change(person, "action_add").text


def test_sending_the_link_again_sends_it_or_says_why_not(mailoutbox):
    person = signed_up("impatient")
    person.get("/")
    pages = [change(person, "action_send").text for _ in range(3)]
    assert len(mailoutbox) == 3
    assert ["email sent" in page for page in pages] == [True, True, False]
    assert "just sent three" in pages[-1]


def test_resets_are_limited_alike_for_any_address(forgetful, guest):
    for address in ADDRESS, "unknown@example.com":
        pages = [ask_for_reset(guest, address).text for _ in range(4)]
        assert ["just sent three" in page for page in pages] == [False, False, False, True]


def test_a_reset_that_could_not_be_mailed_does_not_say_it_is_on_its_way(
    forgetful, mail_is_down, guest
):
    for _ in range(4):
        page = ask_for_reset(guest).text
        assert "could not send" in page
        assert "on its way" not in page
    assert f'value="{ADDRESS}"' in page


def test_sign_up_survives_a_mail_server_that_is_down(guest, mail_is_down):
    page = guest.get(guest.sign_up("newcomer", ADDRESS).url).text
    assert "could not send the e-mail" in page
    assert "Confirmation email sent" not in page
    assert "Signed in as newcomer" in page


def test_a_sign_up_does_not_queue_behind_stuck_mail(guest, monkeypatch, mailoutbox):
    monkeypatch.setattr("accounts.signin.adapter.senders", threading.Semaphore(0))
    assert "could not send" in guest.get(guest.sign_up("willow", ADDRESS).url).text
    assert (guest.get("/api/friends").status_code, mailoutbox) == (200, [])
