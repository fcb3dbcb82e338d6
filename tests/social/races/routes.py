from tests.visitors import ANYONE

ROWS = [
    ("get", "/race/", None, ANYONE),
]
