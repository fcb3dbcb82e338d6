from tests.visitors import ANYONE, OWNER

ROWS = [
    ("get", "/race/", None, ANYONE),
    ("get", "/race/reminder/", None, ANYONE),
    ("get", "/bots/", None, ANYONE),
    ("get", "/race/{race}/sides/", None, OWNER),
]
