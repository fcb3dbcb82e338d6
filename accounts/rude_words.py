"""Finds a rude word in a name, in English or Hindi, however it is disguised.

Most words are found only whole, which is what lets Harshit, Cassandra and Sussex pass. A word
begins and ends at a space, a sign, a digit or a capital.
"""

import json
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import regex
from confusable_homoglyphs.confusables import confusables_data

from accounts import alphabets

LONGEST_WORD = 30
# A sign can stand for more than one letter, so a name is read in each of these ways.
LEET = {"0": "o", "3": "e", "4": "a", "5": "s", "7": "t", "8": "b", "9": "g", "@": "a", "$": "s"}
READINGS = [
    str.maketrans({**LEET, "1": "i", "!": "i", "*": "u"}),
    str.maketrans({**LEET, "1": "l", "!": "l", "*": "a", "v": "u"}),
    str.maketrans({**LEET, "1": "i", "!": "i", "*": "i", "l": "i"}),
]
SHORT_VOWELS = str.maketrans("ीूईऊ", "िुइउ")
LETTER = r"[a-z\p{Devanagari}]"
PIECE = regex.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\p{Devanagari}+|[0-9]+|[@$!*]")
STRETCHED = re.compile(r"(.)\1\1+")
# It stands in for an innocent word, so that no rude one is read across it.
GAP = "\0"


class WordList:
    """The built-in words, with those that moderators have refused or allowed."""

    def __init__(self, refused: Iterable[str] = (), allowed: Iterable[str] = ()) -> None:
        own = _own_lists()
        refused = [key_of(word) for word in refused]
        patterns = [*own["rude"], *refused]
        self.words = (_package_words() - set(own["not_rude"])) | {p.strip("*") for p in patterns}
        self.before, self.after = own["before"], own["after"]
        self.inside = re.compile("|".join(_inside(p) for p in patterns if "*" in p))
        innocent = [word for word in own["innocent"] if word.strip("*") not in refused]
        self.innocent = regex.compile(
            "|".join(_bounded(word) for word in [*innocent, *map(key_of, allowed)]), regex.I
        )

    def rude_word_in(self, name: str) -> str | None:
        """Returns the word as it was read, without its disguise."""
        for part in self.innocent.sub(GAP, _plain(name)).split(GAP):
            for text, is_unbroken, may_be_initial in _stretches(part):
                for reading in _readings(text):
                    if is_unbroken and (found := self.inside.search(reading)):
                        return found[0]
                    if not may_be_initial and (word := self._whole(reading)):
                        return word
        return None

    def _whole(self, text: str) -> str | None:
        starts = _without(text, self.before, str.removeprefix)
        stems = {stem for start in starts for stem in _without(start, self.after, str.removesuffix)}
        return max(stems & self.words, key=len, default=None)


def key_of(word: str) -> str:
    """Gives the form in which words are compared. It keeps a * at either end."""
    letters = "".join(regex.findall(rf"{LETTER}|[0-9]", _plain(word).lower()))
    return "*" * word.startswith("*") + letters + "*" * word.endswith("*")


def _plain(text: str) -> str:
    """Drops accents and invisible characters, and spells each sound in one way."""
    text = regex.sub(r"\p{Cf}|[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    if text.isascii():
        return text
    text = regex.sub("[ङञणन]्(?=[क-भ])", "ं", alphabets.normalise(text))
    return "".join(map(_latin_double, alphabets.sounds(text).translate(SHORT_VOWELS)))


def _latin_double(character: str) -> str:
    """A club's name may be in any alphabet, and some have doubles of Latin letters."""
    if character.isascii() or ord(character) in alphabets.INDIC:
        return character
    doubles = (each["c"] for each in confusables_data.get(character, []))
    return next((each for each in doubles if each.isascii() and each.isalpha()), character)


def _stretches(text: str) -> Iterator[tuple[str, bool, bool]]:
    """Yields every run of pieces that could be a word, so "sh1t99" and "s_h_i_t" both give one.

    With each come whether nothing divides it, and whether it is like "Anu_S" or "Ana1".
    """
    pieces = list(PIECE.finditer(text))
    for first, start in enumerate(pieces):
        joined = ""
        for count, piece in enumerate(pieces[first : first + LONGEST_WORD], start=1):
            joined += piece[0].lower()
            if regex.search(LETTER, joined):
                is_unbroken = len(joined) == piece.end() - start.start()
                yield joined, is_unbroken, count == 2 and len(start[0]) > 2 and len(piece[0]) == 1


def _readings(text: str) -> list[str]:
    spelt = [text, *(text.translate(table) for table in READINGS)]
    shrunk = [STRETCHED.sub(to, each) for each in spelt for to in (r"\1", r"\1\1")]
    return list(dict.fromkeys([*spelt, *shrunk]))


def _without(text: str, affixes: list[str], remove: Callable[[str, str], str]) -> set[str]:
    """Returns the text with none, one or two of the affixes removed."""
    once = {remove(text, affix) for affix in affixes} | {text}
    return once | {remove(each, affix) for each in once - {text} for affix in affixes}


def _inside(pattern: str) -> str:
    """Only a word that is rude anywhere may have doubled letters, or Poornima would be refused."""
    word = pattern.strip("*")
    if pattern == f"*{word}*":
        return "".join(f"{letter}+" for letter in word)
    return f"^{word}" if pattern.endswith("*") else f"{word}$"


def _bounded(pattern: str) -> str:
    at_a_capital = "(?-i:(?<=[a-z])(?=[A-Z]))"
    start = "" if pattern[0] == "*" else f"(?:(?<!{LETTER})|{at_a_capital})"
    end = "" if pattern[-1] == "*" else f"(?:(?!{LETTER})|{at_a_capital})"
    return start + r"[ _-]?".join(pattern.strip("*")) + end


@cache
def _own_lists() -> dict[str, list[str]]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: [key_of(word) for word in words.split()] for name, words in lists.items()}


@cache
def _package_words() -> set[str]:
    """Reads the package's files without importing it, which would load every language."""
    folder = distribution("glin-profanity").locate_file("glin_profanity/data/dictionaries")
    lists = [Path(str(folder), f"{language}.json") for language in ("english", "hindi")]
    words = [word for file in lists for word in json.loads(file.read_bytes())["words"]]
    # Its disguised spellings are left out, since every name is read without its disguise.
    return {key_of(word) for word in words if re.fullmatch(r"[a-z0-9 -]+", word)}
