from tests.visitors import ANYONE

ROWS = [
    ("get", "/settings/notifications/", None, ANYONE),
    ("get", "/api/notifications", None, ANYONE),
    ("patch", "/api/notifications", {"switches": {"turn": True}}, ANYONE),
    ("patch", "/api/notifications", {"switches": {"invitation": True}}, [422, 200, 200, 200, 200]),
    ("delete", "/api/push", {}, ANYONE),
    ("get", "/unsubscribe/gone/", None, ANYONE),
    ("post", "/unsubscribe/gone/", None, ANYONE),
]
