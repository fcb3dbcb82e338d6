from tests.visitors import REDIRECTS

ROWS = [
    ("get", "/admin/", None, REDIRECTS),
    ("get", "/admin/accounts/user/", None, REDIRECTS),
    ("get", "/admin/games/result/1/change/", None, REDIRECTS),
]
