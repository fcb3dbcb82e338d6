from tests.visitors import ANYONE, MEMBERS_API

ROWS = [
    ("post", "/api/rooms/{race}/decline", None, MEMBERS_API),
    ("get", "/api/inbox", None, MEMBERS_API),
    ("get", "/api/waiting", None, ANYONE),
    ("get", "/inbox/", None, ANYONE),
    ("post", "/inbox/1/decline/", None, [401, 302, 302, 302, 302]),
]
