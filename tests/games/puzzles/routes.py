from tests.visitors import ANYONE, OWNER

ROWS = [
    *(("get", f"/puzzles/{page}", None, ANYONE) for page in ["", "daily/", "rush/", "own/"]),
    ("post", "/api/puzzles", {"grade": 2}, ANYONE),
    ("get", "/api/puzzles/{puzzle}", None, OWNER),
    ("post", "/api/puzzles/{puzzle}/answers", {"code": "1234"}, OWNER),
    ("post", "/api/puzzles/{puzzle}/hint", None, OWNER),
    ("get", "/api/puzzles/{puzzle}/explanation", None, [404, 409, 404, 404, 404]),
    ("post", "/api/rushes", None, ANYONE),
    ("get", "/api/rushes/{rush}", None, OWNER),
]


def things(owner, friend):
    return {
        "puzzle": owner.send("/puzzles", {"grade": 3}).json()["id"],
        "rush": owner.send("/rushes").json()["id"],
    }
