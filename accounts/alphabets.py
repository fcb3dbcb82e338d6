"""The Indic scripts that a name may be written in: their spelling, and their look-alikes."""

import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.confusables import confusables_data

# Nine Unicode blocks, Devanagari to Malayalam. A sound has the same offset in every block.
INDIC, BLOCK = range(0x0900, 0x0D80), 128
ZWNJ, ZWJ = "\u200c", "\u200d"

# Keyboards send these letters in pieces, and Unicode normalisation does not join them.
IN_PIECES = {
    "ाे": "ो",
    "ाै": "ौ",
    "ाॅ": "ॉ",
    "अा": "आ",
    "अो": "ओ",
    "अौ": "औ",
    "अॉ": "ऑ",
    "आे": "ओ",
    "आै": "औ",
    "आॅ": "ऑ",
}
# Older keyboards send each of these letters as a consonant, a virama and a joiner.
DEAD_CONSONANTS = {"ৎ": "ত্", "ൺ": "ണ്", "ൻ": "ന്", "ർ": "ര്", "ൽ": "ല്", "ൾ": "ള്", "ൿ": "ക്"}
# Unicode's list of confusables lacks these look-alikes. They are in decomposed form.
NEARLY_ALIKE = {"ो": "ाे", "ौ": "ाै", "ॉ": "ाॅ", "ો": "ાે", "ૌ": "ાૈ", "ૉ": "ાૅ", "ँ": "ं"}

JOINER = regex.compile(
    rf"""
    (?P<needed>
        (?<=[^\P{{InSC=Virama}}\p{{Tamil}}\p{{Gurmukhi}}]) [{ZWNJ}{ZWJ}] (?=\p{{InSC=Consonant}})
      | (?<=[রರ]) {ZWJ} (?=\p{{InSC=Virama}}\p{{InSC=Consonant}})  # a whole ra, not the hook
      | (?<=க்) {ZWNJ} (?=ஷ)  # the one pair that Tamil would otherwise join
    ) | [{ZWNJ}{ZWJ}]
    """,
    regex.VERBOSE,
)
SPELLING = regex.compile(
    rf"""
    (?: [\d_-]
      | \p{{L}} \p{{InSC=Nukta}}? \p{{InSC=Vowel_Dependent}}?
        (?: {ZWJ}? \p{{InSC=Virama}} [{ZWNJ}{ZWJ}]? )?
        [\p{{InSC=Bindu}}\p{{InSC=Gemination_Mark}}]? \p{{InSC=Visarga}}?
    )*
    """,
    regex.VERBOSE,
)


def script_of(character: str) -> str | None:
    """Names the character's script, or returns None if a username may not use it."""
    if character.isascii():
        return "LATIN" if character.isalpha() else None
    if ord(character) in INDIC and unicodedata.category(character) in ("Lo", "Mn", "Mc", "Nd"):
        return unicodedata.name(character).split()[0]
    return None


def normalise(text: str) -> str:
    """Makes texts that look the same equal. A joiner stays only where it changes a shape."""
    text = regex.sub(f"([{ZWNJ}{ZWJ}])[{ZWNJ}{ZWJ}]+", r"\1", text)
    for letter, pieces in DEAD_CONSONANTS.items():
        text = text.replace(pieces + ZWJ, letter)
    text = unicodedata.normalize("NFKC", JOINER.sub(lambda found: found["needed"] or "", text))
    for pieces, letter in IN_PIECES.items():
        text = text.replace(pieces, letter)
    return text


def is_well_spelt(name: str) -> bool:
    """Whether every sign has a letter. A doubled sign could hide exactly behind the first."""
    return name == normalise(name) and SPELLING.fullmatch(name) is not None


def without_joiners(name: str) -> str:
    name = "".join(DEAD_CONSONANTS.get(c, c) for c in name if c not in (ZWNJ, ZWJ))
    return regex.sub(r"(\p{InSC=Virama})\1", r"\1", name)


def shapes(name: str) -> str:
    """Replaces each Indic letter by one that stands for all its look-alikes."""
    return "".join(map(_shape, _plain(name)))


def sounds(name: str) -> str:
    """Transliterates roughly to Devanagari, so a word like "admin" is found in any script."""
    moved = (chr(INDIC[ord(c) % BLOCK]) if ord(c) in INDIC else c for c in without_joiners(name))
    return regex.sub(r"\p{InSC=Virama}", "", _plain("".join(moved)))


def _plain(name: str) -> str:
    decomposed = unicodedata.normalize("NFD", without_joiners(name))
    return "".join(NEARLY_ALIKE.get(c, c) for c in regex.sub(r"\p{InSC=Nukta}", "", decomposed))


def _shape(character: str) -> str:
    return _prototype(character) if ord(character) in INDIC else character


@cache
def _prototype(character: str) -> str:
    """The library links look-alikes through one prototype, so two steps reach them all."""
    group = {character}
    for _ in range(2):
        group |= {twin["c"] for each in group for twin in confusables_data.get(each, [])}
    usable = (each for each in group if each.isascii() or ord(each[0]) in INDIC)
    chosen = min(usable, key=lambda each: (not each.isascii(), -len(each), each))
    return chosen if len(chosen) == 1 else shapes(chosen)
