from games.daily.models import DailyCode
from tests.visitors import ANYONE

ROWS = [
    ("get", "/", None, ANYONE),
    ("get", "/play/", None, ANYONE),
    ("get", "/help/", None, ANYONE),
    ("get", "/archive/", None, ANYONE),
    ("get", "/archive/2031-03-01/", None, ANYONE),
    ("get", "/practice/", None, ANYONE),
    ("get", "/api/table?mode=daily", None, ANYONE),
    ("post", "/api/boards", {"mode": "daily"}, ANYONE),
    ("get", "/duel/", None, ANYONE),
]


def things(owner, friend):
    DailyCode.objects.create(date="2031-03-01", code="1234")
    return {}
