from tests.visitors import ANYONE, OWNER, REDIRECTS

ROWS = [
    ("get", "/race/", None, ANYONE),
    ("get", "/race/reminder/", None, ANYONE),
    ("get", "/bots/", None, REDIRECTS),
    ("get", "/race/{race}/sides/", None, OWNER),
]
