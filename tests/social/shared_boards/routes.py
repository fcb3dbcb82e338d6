from tests.helpers import share_board
from tests.visitors import ANYONE, SEATED

OTHER_BOARD = "00000000-0000-4000-8000-000000000000"
REFUSED = [404, 409, 409, 404, 404]  # Those with a seat get as far as the rules.
ROWS = [
    ("get", "/shared-board/", None, ANYONE),
    ("get", "/rooms/{coop}/", None, [403, 200, 200, 403, 403]),
    ("get", "/api/rooms/{coop}", None, SEATED),
    ("get", "/api/boards/{shared}", None, SEATED),
    ("post", "/api/boards/{shared}/guesses", {"turn": 1, "code": "1122"}, SEATED),
    ("post", "/api/boards/{shared}/give-up", None, [404, 200, 403, 404, 404]),
    ("post", "/api/rooms/{coop}/join", None, [403, 200, 200, 403, 403]),
    ("patch", "/api/rooms/{coop}/teamwork", {"style": "turns"}, [404, 200, 403, 404, 404]),
    ("patch", "/api/rooms/{coop}/notepad", {"board": OTHER_BOARD, "marks": {}}, REFUSED),
    ("post", "/api/rooms/{coop}/proposal", {"turn": 1, "code": "1122"}, REFUSED),
    ("post", "/api/rooms/{coop}/backing", {"turn": 1, "code": "1122"}, REFUSED),
    ("delete", "/api/rooms/{coop}/backing", None, REFUSED),
    ("post", "/api/rooms/{coop}/seats/{visitor}/pass", None, REFUSED),
    ("post", "/api/rooms/{coop}/phrases", {"phrase": "idea"}, REFUSED),
    ("post", "/api/rooms/{coop}/leave", None, SEATED),
    ("post", "/api/rooms/{coop}/rematch", None, [404, 409, 403, 404, 404]),
    ("delete", "/api/rooms/{coop}/seats/{visitor}", None, [404, 200, 403, 404, 404]),
]


def things(owner, friend):
    room = owner.see(share_board(owner, friend))
    return {
        "coop": room["id"],
        "shared": room["board"]["id"],
        "visitor": room["players"][1]["seat"],
    }
