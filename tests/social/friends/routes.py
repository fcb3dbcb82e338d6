from tests.visitors import ANYONE, MEMBERS_API

ROWS = [
    ("get", "/friends/", None, ANYONE),
    ("get", "/friends/menu/", None, ANYONE),
    ("post", "/friends/", {"username": "owner"}, [401, 422, 409, 302, 403]),
    ("get", "/players/owner/", None, ANYONE),
    ("get", "/api/friends", None, MEMBERS_API),
    ("post", "/api/friends", {"username": "owner"}, [401, 422, 409, 200, 403]),
    ("delete", "/api/friends/owner", None, [401, 422, 200, 200, 200]),
    ("post", "/api/blocks", {"username": "owner"}, [401, 422, 200, 200, 200]),
    ("delete", "/api/blocks/owner", None, MEMBERS_API),
]
