from tests.visitors import ANYONE, REDIRECTS

ROWS = [
    ("get", "/announcements/current/", None, ANYONE),
    ("post", "/announcements/1/dismiss/", None, REDIRECTS),
]
