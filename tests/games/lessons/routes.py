from tests.visitors import ANYONE

ROWS = [
    ("get", "/lessons/", None, ANYONE),
    ("get", "/first-game/", None, ANYONE),
    ("get", "/api/lessons", None, ANYONE),
    ("put", "/api/lessons/dots", None, ANYONE),
]
