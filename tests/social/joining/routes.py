from tests.visitors import ANYONE

ROWS = [
    ("get", "/join/", None, ANYONE),
    ("get", "/join/NOTHING/", None, [404] * 5),
]
