from tests.visitors import MEMBERS, REDIRECTS

ROWS = [
    ("post", "/accounts/merge/", {"answer": "add"}, REDIRECTS),
    ("get", "/accounts/delete/", None, MEMBERS),
    ("post", "/accounts/notices/1/", None, REDIRECTS),
]
