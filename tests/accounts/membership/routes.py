from tests.visitors import GUESTS, MEMBERS, REDIRECTS

ROWS = [
    ("post", "/accounts/merge/", {"answer": "add"}, REDIRECTS),
    ("get", "/accounts/delete/", None, MEMBERS),
    ("get", "/accounts/forget/", None, GUESTS),
    ("post", "/accounts/notices/1/", None, REDIRECTS),
]
