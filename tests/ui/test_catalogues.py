import re
import unicodedata

import pytest
from babel.messages import Catalog
from django.conf import settings
from django.utils.translation import to_locale

from scripts import catalogues
from ui import scripts

NUKTA = "\u093c"
TRANSLATED = [code for code, name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


@pytest.mark.parametrize("domain", catalogues.DOMAINS)
@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_and_compiled(language, domain):
    path = catalogues.LOCALE / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"
    catalogue = catalogues.read(path)
    assert list(catalogues.faults_of(catalogue, catalogues.messages_in(domain))) == []
    assert path.with_suffix(".mo").read_bytes() == catalogues.compiled(catalogue)


def test_a_missing_stale_or_altered_message_is_found():
    wanted, known = Catalog(), Catalog("hi")
    for message in "New", "Row %(row)s", "<b>Bold</b>", ("A peg", "%(count)s pegs"), "Fine":
        wanted.add(message)
    known.add("Gone", "x")
    known.add("Row %(row)s", "%(line)s")
    known.add("<b>Bold</b>", "x")
    known.add(("A peg", "%(count)s pegs"), ("%(count)s", ""))
    known.add("Fine", "x")
    assert list(catalogues.faults_of(known, wanted)) == [
        "missing: New",
        "other placeholders: Row %(row)s",
        "other placeholders: <b>Bold</b>",
        "missing: ('A peg', '%(count)s pegs')",
        "stale: Gone",
    ]


def test_a_script_is_given_all_its_messages_and_few_others():
    wanted = catalogues.messages_in("djangojs")
    for message in filter(lambda message: message.id, wanted):
        key = message.id[0] if message.pluralizable else message.id
        for place, _ in message.locations:
            given = scripts.messages_of(place.partition("/static/")[2], "hi")
            assert (f"{message.context}\x04{key}" if message.context else key) in given
    assert "red" not in scripts.messages_of("site/site.js", "hi")
    assert scripts.messages_of("games/pegs.js", "en-gb") == {}


def test_a_hindi_word_is_always_spelt_with_its_nukta_or_never():
    paths = (catalogues.LOCALE / "hi").rglob("*.po")
    text = unicodedata.normalize("NFD", "".join(path.read_text("utf-8") for path in paths))
    words = set(re.findall("[\u0900-\u0963]+", text))
    assert {word for word in words if NUKTA in word and word.replace(NUKTA, "") in words} == set()


def test_in_hindi_a_duels_rematch_is_no_race():
    assert "रेस" not in scripts.messages_of("games/solo/duel.js", "hi")["duel\x04Rematch"]
