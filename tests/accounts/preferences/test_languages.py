import re

import pytest
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core import mail
from django.db import OperationalError
from django.utils import translation
from django.utils.html import strip_tags

from accounts import notices
from accounts.preferences import LANGUAGE_NAMES, language_choice
from moderation.actions import notice_kinds
from tests.helpers import PASSWORD, Person, on_one_line

HINDI = {"accept-language": "hi-IN,hi;q=0.9,en;q=0.8"}


def language_of(response):
    return re.search(r'<html\s+lang="([^"]+)"', response.text)[1]


def choose(person, language):
    assert person.send("/settings", {"language": language}, "patch").status_code == 200


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("hi", "hi"),
        ("ta-IN,hi;q=0.5", "hi"),
        ("en-IN,hi;q=0.9", "en-gb"),
        ("fr", "en-gb"),
        ("", "en-gb"),
    ],
)
def test_the_language_follows_the_browser(guest, asked, given):
    answer = guest.get("/help/", headers={"accept-language": asked})
    assert language_of(answer) == answer["Content-Language"] == given


def test_a_guests_choice_comes_before_the_browser_until_it_is_taken_back(db):
    guest = Person(headers=HINDI)
    assert guest.post("/settings/language/", {"language": "en", "next": "/help/"}).url == "/help/"
    assert language_of(guest.get("/")) == "en-gb"
    choose(guest, "auto")
    assert language_of(guest.get("/")) == "hi"
    assert guest.send("/settings", {"language": "fr"}, "patch").status_code == 422


def test_a_members_choice_follows_them_to_another_device_but_not_into_the_admin(moderator):
    choose(moderator, "hi")
    elsewhere = Person()
    elsewhere.sign_in("keeper")
    assert [language_of(elsewhere.get(path)) for path in ("/", "/gone/", "/admin/")] == [
        "hi",
        "hi",
        "en-gb",
    ]


def test_signing_in_keeps_the_language_that_was_just_chosen(owner, guest):
    choose(guest, "hi")
    guest.sign_in("owner")
    assert language_of(guest.get("/")) == guest.read("/settings")["language"] == "hi"


def test_a_message_follows_the_language_and_its_slug_does_not(guest):
    board = guest.open()
    english = [guest.guess(board, 1, "12").json(), guest.guess(board, "x", "1234").json()]
    choose(guest, "hi")
    hindi = [guest.guess(board, 1, "12").json(), guest.guess(board, "x", "1234").json()]
    assert [each["error"] for each in hindi] == [each["error"] for each in english]
    assert [each["message"] for each in hindi] == [
        "इस कोड में 4 गोटियाँ चाहिए, 2 नहीं।",
        "turn: यहाँ यह मान नहीं चल सकता।",
    ]


def test_the_page_that_says_the_database_is_away_has_the_language_too(owner, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    choose(owner, "hi")
    monkeypatch.setattr("accounts.session_store.SessionStore.load", fail)
    owner.raise_request_exception = False
    answer = owner.get("/stats/")
    assert (answer.status_code, language_of(answer)) == (503, "hi")


def test_a_notice_is_read_in_the_readers_language_and_an_old_one_as_it_was(owner):
    owner.user.notices.create(text="From before there were kinds.")
    notices.notify(owner.user, notice_kinds.RESULTS_VOIDED, count=2, reason="<b>100%</b>")
    assert "A moderator voided 2 of your results." in owner.get("/help/").text
    page = owner.get("/help/", headers=HINDI).text
    assert "में से 2 को रद्द किया है। वजह: &lt;b&gt;100%&lt;/b&gt;" in page
    assert "From before there were kinds." in page


def test_every_mail_is_in_hindi(db):
    reader = Person(headers=HINDI)
    reader.sign_up("मीरा", "1@2.34.in")
    reader.post("/accounts/password/reset/", {"email": "1@2.34.in"})
    reader.post(re.search(r"http\S+", mail.outbox[0].body)[0])
    reader.post("/accounts/password/reset/", {"email": "1@2.34.in"})
    assert len({message.subject for message in mail.outbox}) == 3
    for message in mail.outbox:
        words = re.sub(r"http\S+|Code Breaker|testserver", "", message.subject + message.body)
        assert not re.search("[A-Za-z]", words)


@pytest.mark.parametrize("password", ["", "1234", "password", "मीरा_कुमारी_1", PASSWORD + "!"])
def test_a_forms_errors_are_in_hindi(db, password):
    form = {"username": "मीरा_कुमारी", "email": "?", "password1": password, "password2": password}
    page = Person(headers=HINDI).post(
        "/accounts/signup/", form | {"password2": password.rstrip("!")}
    )
    errors = re.findall(r'<ul class="errorlist".*?</ul>', page.text)
    assert len(errors) >= 2
    assert not re.search("[A-Za-z]", strip_tags("".join(errors)))


def test_the_worker_keeps_copies_in_the_language_that_it_is_given(guest):
    scripts = {language: guest.get(f"/sw.js?language={language}").text for language in ("hi", "xx")}
    assert "/offline/help/?language=hi" in scripts["hi"]
    assert scripts["xx"] == guest.get("/sw.js").text != scripts["hi"]
    assert language_of(guest.get("/offline/help/?language=hi")) == "hi"


def test_hindi_groups_digits_as_india_does():
    with translation.override("hi"):
        assert intcomma(1234567) == "12,34,567"


def test_the_switch_and_the_settings_offer_every_language(guest, monkeypatch):
    for code, name in ("pt", "Português"), ("pt-br", "Português do Brasil"):
        monkeypatch.setitem(LANGUAGE_NAMES, language_choice(code), name)
    page = on_one_line(guest.get("/settings/", headers={"Accept-Language": "hi"}))
    assert re.findall(r'<button [^>]*name="language" value="(.*?)"', page) == ["en", "pt", "pt-br"]
    choices = re.findall(r'<input [^>]*name="language" value="(.*?)"', page)
    assert choices == ["auto", "en", "hi", "pt", "pt-br"]
