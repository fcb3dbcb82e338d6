from tests.visitors import GUESTS, MEMBERS, REDIRECTS

ROWS = [
    ("get", "/accounts/name/", None, MEMBERS),
    ("patch", "/api/account", {"username": "owner"}, [401, 200, 409, 409, 409]),
    ("post", "/accounts/merge/", {"answer": "add"}, REDIRECTS),
    ("get", "/accounts/delete/", None, MEMBERS),
    ("get", "/accounts/forget/", None, GUESTS),
    ("post", "/accounts/notices/1/", None, REDIRECTS),
]
