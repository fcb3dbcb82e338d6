"""What members may call themselves, and what guests are called."""

import random
import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import alphabets, guest_names

SHORTEST, LONGEST = 3, 20
LONGEST_SKELETON = 4 * LONGEST  # One letter can look like several.
LONGEST_TYPED = 500
JOINERS = alphabets.ZWNJ + alphabets.ZWJ
LOOK_ALIKES = {"0": "o", "1": "l", "i": "l", "5": "s", "-": "_", "rn": "m", "vv": "w"}
OFFICIAL_WORDS = [
    *("mod", "mods", "official", "root", "staff", "support", "system"),
    *("मॉड", "आधिकारिक", "ऑफिशियल", "स्टाफ", "कर्मचारी", "सपोर्ट", "सहायता", "सिस्टम"),
]
OFFICIAL_ENDS = [
    *("admin", "moderator", "codebreaker", "prashasak", "vyavasthapak"),
    *("एडमिन", "ऐडमिन", "अॅडमिन", "ॲडमिन", "अडमिन", "अटमिन", "अ्याडमिन"),
    *("मॉडरेटर", "मोडरेटर", "माडरेटर", "मडरेटर", "कोडब्रेकर"),
    *("प्रशासक", "व्यवस्थापक", "संचालक", "निर्वाकि"),
]


def tidy(typed: str) -> str:
    """Removes surrounding space, a leading @, and invisible characters that do nothing."""
    visible = "".join(
        c for c in typed if c in JOINERS or not unicodedata.category(c).startswith("C")
    )
    if len(visible) > LONGEST_TYPED:  # It cannot be a name, and normalising it would be slow.
        return visible
    return alphabets.normalise(visible).strip().removeprefix("@").strip()


def tidy_words(typed: str) -> str:
    """Leaves one plain space between the words of a club's or a pupil's name."""
    spaced = " ".join(unicodedata.normalize("NFC", typed[:LONGEST_TYPED]).split())
    visible = (c for c in spaced if c in JOINERS or not unicodedata.category(c).startswith("C"))
    return "".join(visible).strip(f" {JOINERS}")


def spelling(name: str) -> str:
    """Gives the same value for a name in any case, with or without its joiners."""
    return alphabets.without_joiners(name).lower()


def skeleton(name: str) -> str:
    """Gives the same value for names that look alike.

    It is stored, so it must never change for a name that exists.
    """
    name = alphabets.shapes(name).lower()
    for look_alike, letter in LOOK_ALIKES.items():
        name = name.replace(look_alike, letter)
    return name


def looks_official(name: str) -> bool:
    words = re.split(r"[_-]", re.sub(r"\d+$", "", name))
    parts = [*words, "".join(words)]
    # In other scripts a digit never stands for a letter, so it separates words.
    if not name.isascii():
        parts += re.split(r"[\d_-]", name)
    return any(
        form(part) in map(form, OFFICIAL_WORDS)
        or form(part).startswith(ends := tuple(map(form, OFFICIAL_ENDS)))
        or form(part).endswith(ends)
        for form in (skeleton, alphabets.sounds)
        for part in parts
    )


def validate_username(name: str) -> None:
    used = {alphabets.script_of(c) for c in re.sub(f"[0-9_{JOINERS}-]", "", name)}
    if " " in name:
        raise ValidationError(_("A name cannot have spaces. Use _ or - between words."))
    if None in used:
        # Greek and Cyrillic, for example, hold perfect doubles of Latin letters.
        raise ValidationError(
            _("Use only the letters A to Z or those of an Indian script, digits, _ and -.")
        )
    if len(used) > 1:
        raise ValidationError(_("That name mixes two scripts. Write all of it in one."))
    if not alphabets.is_well_spelt(name):
        raise ValidationError(
            _("A vowel sign or other mark in that name is doubled or has no letter. Type it again.")
        )
    if not SHORTEST <= len(name) <= LONGEST:
        message = (
            _("Use %(shortest)d to %(longest)d characters.")
            if name.isascii()
            else _("Use %(shortest)d to %(longest)d characters. Each vowel sign counts as one.")
        )
        raise ValidationError(message % {"shortest": SHORTEST, "longest": LONGEST})


def guest_name(seed: str | None = None) -> str:
    """Draws a name in English. It contains a space, so no member can have it."""
    draw = random.Random(seed)
    return f"{draw.choice([*guest_names.ADJECTIVES])} {draw.choice([*guest_names.ANIMALS])}"
