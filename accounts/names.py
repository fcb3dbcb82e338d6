"""What members may call themselves, and what guests are called."""

import re
import secrets
import string
import unicodedata

from django.core.exceptions import ValidationError

SHORTEST, LONGEST = 3, 20
LOOK_ALIKES = {"0": "o", "1": "l", "i": "l", "5": "s", "-": "_", "rn": "m", "vv": "w"}
OFFICIAL_WORDS = ["mod", "mods", "official", "root", "staff", "support", "system"]
OFFICIAL_ENDS = ["admin", "moderator", "codebreaker"]
ADJECTIVES = [
    "Bold",
    "Brave",
    "Bright",
    "Calm",
    "Clever",
    "Cosy",
    "Eager",
    "Gentle",
    "Happy",
    "Jolly",
    "Keen",
    "Kind",
    "Lucky",
    "Merry",
    "Nimble",
    "Plucky",
    "Quick",
    "Quiet",
    "Sunny",
    "Swift",
]
ANIMALS = [
    "Badger",
    "Crane",
    "Dolphin",
    "Falcon",
    "Fox",
    "Gecko",
    "Hare",
    "Heron",
    "Koala",
    "Lemur",
    "Lynx",
    "Otter",
    "Owl",
    "Panda",
    "Penguin",
    "Puffin",
    "Robin",
    "Seal",
    "Tiger",
    "Turtle",
]


def tidy(typed: str) -> str:
    """A name as it was meant: no surrounding space, leading @ or invisible characters."""
    normal = unicodedata.normalize("NFKC", typed)
    visible = "".join(c for c in normal if not unicodedata.category(c).startswith("C"))
    return visible.strip().removeprefix("@").strip()


def skeleton(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    name = name.lower()
    for look_alike, letter in LOOK_ALIKES.items():
        name = name.replace(look_alike, letter)
    return name


def looks_official(name: str) -> bool:
    words = [skeleton(word) for word in re.split(r"[_-]", name.rstrip(string.digits))]
    parts = [*words, "".join(words)]
    ends = tuple(map(skeleton, OFFICIAL_ENDS))
    return any(
        part in map(skeleton, OFFICIAL_WORDS) or part.startswith(ends) or part.endswith(ends)
        for part in parts
    )


def validate_username(name: str) -> None:
    # Latin letters alone, since other alphabets hold perfect doubles of them.
    if not re.fullmatch(r"[A-Za-z0-9_-]*", name):
        raise ValidationError("Use only the letters A to Z, digits, _ and -, with no spaces.")
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(f"Use {SHORTEST} to {LONGEST} characters.")


def guest_name() -> str:
    """It holds a space, so no member can have it."""
    return f"{secrets.choice(ADJECTIVES)} {secrets.choice(ANIMALS)}"
