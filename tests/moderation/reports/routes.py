from tests.visitors import ANYONE, MEMBERS, REDIRECTS

ROWS = [
    ("get", "/players/owner/report/", None, ANYONE),
    ("get", "/accounts/warning/", None, REDIRECTS),
    ("get", "/accounts/from-host/reset/key/1-x/", None, [404] * 5),
    ("get", "/accounts/appeal/", None, MEMBERS),
    ("post", "/api/reports", {"reason": "name", "username": "owner"}, [200, 422, 200, 200, 200]),
    ("get", "/admin/social/report/act/dismiss/", None, REDIRECTS),
]
