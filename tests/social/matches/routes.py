from tests.visitors import ANYONE, MEMBERS

PLAYERS = [401, 200, 200, 404, 404]
ROWS = [
    ("get", "/matches/", None, ANYONE),
    ("get", "/matches/new/", None, MEMBERS),
    ("post", "/matches/new/", {"username": "owner"}, [302, 403, 302, 403, 403]),
    ("post", "/api/matches", {"username": "owner"}, [401, 403, 200, 403, 403]),
    ("get", "/api/matches/{match}", None, PLAYERS),
    ("post", "/api/matches/{match}/board", None, PLAYERS),
    ("post", "/api/matches/{match}/decline", None, PLAYERS),
    ("get", "/api/matches/{match}/codes/1/table", None, [401, 200, 404, 404, 404]),
    ("get", "/matches/{match}/", None, [302, 200, 200, 404, 404]),
    ("get", "/matches/{match}/codes/1/", None, [302, 200, 404, 404, 404]),
    ("post", "/matches/{match}/play/", None, [302, 302, 302, 404, 404]),
    ("post", "/matches/{match}/decline/", None, [302, 302, 302, 404, 404]),
]


def things(owner, friend):
    match = owner.send("/matches", {"username": "friend"}).json()["id"]
    owner.send(f"/matches/{match}/board")
    return {"match": match}
