from tests.visitors import ANYONE

ROWS = [
    ("get", "/stats/", None, ANYONE),
    ("get", "/api/stats", None, ANYONE),
]
