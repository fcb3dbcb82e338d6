from tests.visitors import MEMBERS, REDIRECTS

ROWS = [
    ("get", "/players/owner/report/", None, MEMBERS),
    ("get", "/accounts/appeal/", None, MEMBERS),
    ("post", "/api/reports", {"reason": "name", "username": "owner"}, [401, 422, 200, 200, 200]),
    ("get", "/admin/social/report/act/dismiss/", None, REDIRECTS),
]
