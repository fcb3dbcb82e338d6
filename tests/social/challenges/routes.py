from tests.visitors import ANYONE

TO_FRIEND = {"username": "friend"}
ROWS = [
    ("get", "/challenges/", None, ANYONE),
    ("get", "/challenges/new/", None, ANYONE),
    ("get", "/challenges/new/friend/", None, ANYONE),
    ("post", "/api/challenges", {"code": "1122"}, ANYONE),
    ("get", "/challenges/{challenge}/", None, [200, 200, 200, 200, 403]),
    ("get", "/api/challenges/{challenge}", None, [200, 200, 200, 200, 403]),
    ("get", "/api/challenges/{challenge}/table", None, [200, 403, 200, 200, 403]),
    ("post", "/api/challenges/{challenge}/attempt", None, [200, 403, 200, 200, 403]),
    ("post", "/api/challenges/{challenge}/recipients", TO_FRIEND, [401, 200, 403, 403, 403]),
    ("post", "/challenges/{challenge}/send/", TO_FRIEND, [401, 302, 403, 403, 403]),
]


def things(owner, friend):
    return {"challenge": owner.challenge()["id"]}
