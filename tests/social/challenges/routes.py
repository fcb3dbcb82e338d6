from tests.visitors import ANYONE

ROWS = [
    ("get", "/challenges/", None, ANYONE),
    ("get", "/challenges/new/", None, ANYONE),
    ("post", "/api/challenges", {"code": "1122"}, ANYONE),
    ("get", "/challenges/{challenge}/", None, [200, 200, 200, 200, 403]),
    ("get", "/api/challenges/{challenge}", None, [200, 200, 200, 200, 403]),
    ("get", "/api/challenges/{challenge}/table", None, [200, 403, 200, 200, 403]),
    ("post", "/api/challenges/{challenge}/attempt", None, [200, 403, 200, 200, 403]),
]


def things(owner, friend):
    return {"challenge": owner.challenge()["id"]}
