from tests.visitors import OWNER

ROWS = [
    ("get", "/stats/rounds/{finished}/", None, OWNER),
    ("get", "/stats/rounds/{finished}/review/", None, OWNER),
    ("get", "/api/boards/{finished}/review", None, OWNER),
    ("get", "/api/boards/{finished}/what-if?turn=1&code=1234", None, OWNER),
    ("get", "/stats/rounds/{finished}/what-if/1/", None, OWNER),
    ("post", "/api/boards/{open}/coach", None, OWNER),
    ("post", "/api/boards/{open}/nudge", None, OWNER),
    ("post", "/api/boards/{open}/hint", None, OWNER),
]


def things(owner, friend):
    # It is not an Easy board, because winning that would end the one that other rows need open.
    board = owner.open(difficulty="custom", secret="1234")
    return {"finished": owner.play(board, "1122", "1234")["id"]}
