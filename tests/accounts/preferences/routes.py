from tests.visitors import ANYONE

ROWS = [
    ("get", "/settings/", None, ANYONE),
    ("get", "/api/settings", None, ANYONE),
    ("patch", "/api/settings", {"timer": True}, ANYONE),
]
