from tests.visitors import ANYONE, MEMBERS_API, OWNER

ROWS = [
    ("post", "/rooms/", {"kind": "coop"}, [401, 302, 302, 302, 302]),
    ("post", "/rooms/", {"kind": "race", "username": "owner"}, [403, 403, 302, 403, 403]),
    ("get", "/rooms/{race}/", None, [200, 200, 200, 200, 403]),
    ("post", "/rooms/{race}/", None, [302, 302, 302, 302, 403]),
    ("post", "/api/rooms", {"kind": "race"}, ANYONE),
    ("post", "/api/rooms", {"kind": "coop"}, MEMBERS_API),
    ("get", "/api/rooms/{race}", None, OWNER),
    ("post", "/api/rooms/{race}/join", None, [200, 200, 200, 200, 403]),
    ("post", "/api/rooms/{race}/start", None, [404, 409, 404, 404, 404]),
    ("delete", "/api/rooms/{race}/rematch", None, OWNER),
    ("post", "/api/rooms/{race}/invitations", {"username": "friend"}, [401, 200, 404, 404, 404]),
]


def things(owner, friend):
    return {"race": owner.host()["id"]}
