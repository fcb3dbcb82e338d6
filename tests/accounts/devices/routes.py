from tests.visitors import MEMBERS, REDIRECTS

ROWS = [
    ("get", "/accounts/devices/", None, MEMBERS),
    ("post", "/accounts/devices/sign-out/", None, REDIRECTS),
    ("post", "/accounts/devices/1/sign-out/", None, REDIRECTS),
]
