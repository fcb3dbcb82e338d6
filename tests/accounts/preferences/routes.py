from tests.visitors import ANYONE, REDIRECTS

ROWS = [
    ("get", "/settings/", None, ANYONE),
    ("get", "/api/settings", None, ANYONE),
    ("patch", "/api/settings", {"timer": True}, ANYONE),
    ("post", "/settings/language/", {"language": "en"}, REDIRECTS),
]
