from tests.visitors import OWNER

ROWS = [
    ("post", "/stats/rounds/{finished}/retry/2/", None, [404, 302, 404, 404, 404]),
    ("post", "/api/boards/{finished}/retry", {"turn": 2}, OWNER),
    ("get", "/retries/{retry}/", None, OWNER),
    ("get", "/api/retries/{retry}/table", None, OWNER),
]


def things(owner, friend):
    source = owner.play(owner.open(difficulty="medium", secret="12345"), "66666", "12345")
    return {"retry": owner.send(f"/boards/{source['id']}/retry", {"turn": 2}).json()["id"]}
