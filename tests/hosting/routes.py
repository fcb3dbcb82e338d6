from tests.visitors import ANYONE, REDIRECTS

ROWS = [
    ("get", "/rules/", None, ANYONE),
    ("get", "/privacy/", None, ANYONE),
    ("get", "/sw.js", None, ANYONE),
    ("get", "/manifest.webmanifest", None, ANYONE),
    ("get", "/offline/help/", None, ANYONE),
    ("get", "/robots.txt", None, ANYONE),
    ("get", "/favicon.ico", None, REDIRECTS),
    ("get", "/accounts/export/", None, ANYONE),
    ("get", "/api/", None, [404, 404, 404, 404, 404]),
    ("get", "/api/openapi.json", None, ANYONE),
]
