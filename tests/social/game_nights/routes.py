from tests.social.game_nights.night import Night
from tests.visitors import ANYONE

HOST = [404, 200, 403, 404, 404]
TOOK_PART = [404, 200, 200, 404, 404]
ROWS = [
    ("get", "/game-night/", None, ANYONE),
    ("post", "/api/rooms/{party}/join", None, [200, 200, 200, 200, 403]),
    ("get", "/game-night/{party}/screen/", None, [302, 200, 302, 302, 302]),
    ("get", "/game-night/{party}/results/", None, TOOK_PART),
    ("get", "/game-night/{party}/results.csv", None, HOST),
    ("get", "/game-night/{party}/rounds/1/", None, HOST),
    ("get", "/game-night/{party}/rounds/1/working/", None, TOOK_PART),
    *(
        ("post", f"/api/rooms/{{party}}/{order}", None, HOST)
        for order in ["next", "end-round", "finish", "close", "seats/1/readmit"]
    ),
    ("patch", "/api/rooms/{party}/party", {"locked": True}, HOST),
]


def things(owner, friend):
    night = Night(owner, host_plays=True)
    night.join(friend)
    night.begin()
    night.order("end-round")
    return {"party": night.room["id"]}
