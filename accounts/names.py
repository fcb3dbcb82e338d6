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
    """A name as it was meant: no surrounding space, leading @ or idle invisible characters."""
    visible = "".join(
        c for c in typed if c in JOINERS or not unicodedata.category(c).startswith("C")
    )
    if len(visible) > LONGEST_TYPED:  # No name, and slow to normalise.
        return visible
    return alphabets.normalise(visible).strip().removeprefix("@").strip()


def spelling(name: str) -> str:
    """Equal for the ways of typing one name: in either case, and with or without its joiners."""
    return alphabets.without_joiners(name).lower()


def skeleton(name: str) -> str:
    """Equal for names that a reader could take for each other. It is stored, so it must not
    change for any name that exists."""
    name = alphabets.shapes(name).lower()
    for look_alike, letter in LOOK_ALIKES.items():
        name = name.replace(look_alike, letter)
    return name


def looks_official(name: str) -> bool:
    words = re.split(r"[_-]", re.sub(r"\d+$", "", name))
    parts = [*words, "".join(words)]
    if not name.isascii():  # Here a digit cannot stand for a letter, so it parts words too.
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
    """In English. It holds a space, so no member can have it."""
    draw = random.Random(seed)
    return f"{draw.choice([*guest_names.ADJECTIVES])} {draw.choice([*guest_names.ANIMALS])}"
