from tests.visitors import ANYONE, OWNER

ROWS = [
    ("get", "/stats/", None, ANYONE),
    ("get", "/api/stats", None, ANYONE),
    ("get", "/stats/rounds/{finished}/records/", None, OWNER),
]
