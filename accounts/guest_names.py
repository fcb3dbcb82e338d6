"""A guest's name, an adjective and an animal, in each language.

The words are here and not in the catalogues, since a stored name must still be read back.
"""

# Each Hindi adjective has one form for either gender.
ADJECTIVES = {
    "Bold": {"hi": "निडर"},
    "Brave": {"hi": "बहादुर"},
    "Bright": {"hi": "होनहार"},
    "Calm": {"hi": "शांत"},
    "Clever": {"hi": "चतुर"},
    "Cosy": {"hi": "बेफ़िक्र"},
    "Eager": {"hi": "उत्साही"},
    "Gentle": {"hi": "कोमल"},
    "Happy": {"hi": "ख़ुश"},
    "Jolly": {"hi": "हँसमुख"},
    "Keen": {"hi": "जिज्ञासु"},
    "Kind": {"hi": "दयालु"},
    "Lucky": {"hi": "लकी"},
    "Merry": {"hi": "ज़िंदादिल"},
    "Nimble": {"hi": "चुस्त"},
    "Plucky": {"hi": "साहसी"},
    "Quick": {"hi": "तेज़"},
    "Quiet": {"hi": "ख़ामोश"},
    "Sunny": {"hi": "प्रसन्न"},
    "Swift": {"hi": "तूफ़ानी"},
}
ANIMALS = {
    "Badger": {"hi": "बिज्जू"},
    "Crane": {"hi": "सारस"},
    "Dolphin": {"hi": "डॉल्फ़िन"},
    "Falcon": {"hi": "बाज़"},
    "Fox": {"hi": "लोमड़ी"},
    "Gecko": {"hi": "गेको"},
    "Hare": {"hi": "ख़रगोश"},
    "Heron": {"hi": "बगुला"},
    "Koala": {"hi": "कोआला"},
    "Lemur": {"hi": "लीमर"},
    "Lynx": {"hi": "लिंक्स"},
    "Otter": {"hi": "ऊदबिलाव"},
    "Owl": {"hi": "आउल"},  # The everyday Hindi word for an owl also means a fool.
    "Panda": {"hi": "पांडा"},
    "Penguin": {"hi": "पेंगुइन"},
    "Puffin": {"hi": "पफ़िन"},
    "Robin": {"hi": "रॉबिन"},
    "Seal": {"hi": "सील"},
    "Tiger": {"hi": "बाघ"},
    "Turtle": {"hi": "कछुआ"},
}
WORDS = ADJECTIVES | ANIMALS
IN_ENGLISH = {word: english for english, others in WORDS.items() for word in others.values()}


def translated(name: str, language: str) -> str:
    """Translates a name from any language. A word with no translation stays English."""
    english = [IN_ENGLISH.get(word, word) for word in name.split()]
    return " ".join(WORDS.get(word, {}).get(language, word) for word in english)


def animal_in(name: str) -> str:
    """Returns the animal's English name."""
    return translated(name, "en").rpartition(" ")[2]


# Where an animal has no emoji, the nearest one stands in.
EMOJI = {
    **{"Badger": "🦡", "Crane": "🦢", "Dolphin": "🐬", "Falcon": "🦅", "Fox": "🦊"},
    **{"Gecko": "🦎", "Hare": "🐇", "Heron": "🦩", "Koala": "🐨", "Lemur": "🐒"},
    **{"Lynx": "🐱", "Otter": "🦦", "Owl": "🦉", "Panda": "🐼", "Penguin": "🐧"},
    **{"Puffin": "🐤", "Robin": "🐦", "Seal": "🦭", "Tiger": "🐯", "Turtle": "🐢"},
}


def emoji_of(name: str) -> str | None:
    """The picture of the animal in a guest's name, in any language."""
    return EMOJI.get(animal_in(name))
