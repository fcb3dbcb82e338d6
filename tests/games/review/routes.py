from tests.visitors import OWNER

ROWS = [
    ("get", "/stats/rounds/{finished}/", None, OWNER),
    ("get", "/stats/rounds/{finished}/review/", None, OWNER),
    ("get", "/api/boards/{finished}/review", None, OWNER),
    ("post", "/api/boards/{open}/coach", None, OWNER),
    ("post", "/api/boards/{open}/nudge", None, OWNER),
    ("post", "/api/boards/{open}/hint", None, OWNER),
]


def things(owner, friend):
    return {"finished": owner.win()["id"]}
