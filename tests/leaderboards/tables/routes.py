from tests.visitors import ANYONE, MEMBERS_API

ROWS = [
    ("get", "/leaderboards/", None, ANYONE),
    ("get", "/leaderboards/after-daily/", None, ANYONE),
    ("post", "/leaderboards/visibility/", {"shown": "no"}, [401, 302, 302, 302, 302]),
    ("get", "/api/leaderboards/best", None, ANYONE),
    ("get", "/api/leaderboards/best?scope=friends", None, MEMBERS_API),
]
