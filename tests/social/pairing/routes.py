from tests.visitors import ANYONE

ROWS = [
    ("get", "/quick-race/", None, ANYONE),
    ("get", "/api/pairing", None, ANYONE),
    ("post", "/api/pairing", {"difficulty": "easy"}, ANYONE),
    ("delete", "/api/pairing", None, ANYONE),
    ("post", "/api/pairing/bot", None, [409] * 5),
]
