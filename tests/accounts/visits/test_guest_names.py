import itertools
import re

import pytest
from django.conf import settings

from accounts import guest_names
from accounts.models import Player
from tests.helpers import Person, start_race

PAGE = {"accept": "text/html"}
DEVANAGARI = "[\u0900-\u0963]+ [\u0900-\u0963]+"


def own_name(person):
    return re.search('<h1 translate="no">(.+?)</h1>', person.get("/you/", headers=PAGE).text)[1]


def choose(person, language):
    assert person.send("/settings", {"language": language}, "patch").status_code == 200


def test_a_hindi_visitor_is_told_a_hindi_name_and_others_see_it(owner):
    guest = Person(headers={"accept-language": "hi"})
    guest.get("/", headers=PAGE)
    promised = own_name(guest)
    assert re.fullmatch(DEVANAGARI, promised)
    room = start_race(owner, guest)
    assert [each["name"] for each in owner.see(room)["players"]] == ["owner", promised]


def test_a_name_follows_a_change_of_language_and_keeps_its_animal(guest, owner):
    room = start_race(owner, guest)
    Player.objects.guests().update(guest_name="Brave Tiger")
    for language, name in ("hi", "बहादुर बाघ"), ("en", "Brave Tiger"):
        choose(guest, language)
        assert own_name(guest) == name
        seen = owner.see(room)["players"][1]
        assert (seen["name"], seen["animal"]) == (name, "🐯")


def test_a_guest_from_before_names_had_a_language_is_renamed_on_their_next_page(guest):
    guest.win()
    Player.objects.update(guest_name="Clever Fox")
    session = guest.session
    del session["named_in"]
    session.save()
    choose(guest, "hi")
    assert own_name(guest) == "चतुर लोमड़ी"


@pytest.mark.parametrize("path", ["/admin/login/", "/api/stats"])
def test_the_admin_and_a_call_in_the_background_rename_nobody(db, path):
    guest = Person(headers={"accept-language": "hi"})
    guest.win()
    guest.get(path, headers=PAGE | {"accept-language": "en"})
    assert re.fullmatch(DEVANAGARI, Player.objects.get().name)


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
def test_every_name_fits_and_comes_back_from_every_language(language):
    for words in itertools.product(guest_names.ADJECTIVES, guest_names.ANIMALS):
        english = " ".join(words)
        name = guest_names.translated(english, language)
        assert len(name) <= Player._meta.get_field("guest_name").max_length
        assert guest_names.translated(name, "en") == english
