from tests.visitors import OWNER

ROWS = [
    ("get", "/api/boards/{open}", None, OWNER),
    ("post", "/api/boards/{open}/guesses", {"turn": 1, "code": "1122"}, OWNER),
    ("post", "/api/boards/{open}/give-up", None, OWNER),
]


def things(owner, friend):
    return {"open": owner.open()["id"]}
