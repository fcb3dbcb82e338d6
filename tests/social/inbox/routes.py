from tests.visitors import MEMBERS_API

ROWS = [
    ("post", "/api/rooms/{race}/decline", None, MEMBERS_API),
    ("get", "/api/inbox", None, MEMBERS_API),
]
