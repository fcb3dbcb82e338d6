from tests.social.clubs.helpers import new_club
from tests.visitors import ANYONE, MEMBERS_API, REDIRECTS, SEATED

IN_THE_CLUB = [404, 302, 302, 404, 404]
ROWS = [
    ("get", "/clubs/", None, ANYONE),
    ("get", "/clubs/join/{club_code}/", None, [200, 302, 302, 200, 200]),
    ("post", "/clubs/join/{club_code}/report/", None, REDIRECTS),
    ("get", "/clubs/{club}/", None, SEATED),
    ("get", "/clubs/{club}/today/", None, SEATED),
    ("get", "/clubs/{club}/members/", None, SEATED),
    ("post", "/clubs/{club}/rooms/", {"kind": "party"}, IN_THE_CLUB),
    ("post", "/clubs/{club}/challenges/{club_challenge}/", None, [404, 302, 403, 404, 404]),
    ("post", "/clubs/{club}/leave/", None, IN_THE_CLUB),
    ("post", "/clubs/{club}/delete/", {"pupils": 0}, [404, 302, 403, 404, 404]),
    ("post", "/api/clubs", {"name": "New"}, MEMBERS_API),
    ("post", "/api/clubs/join", {"code": "wrong"}, [401, 404, 404, 404, 404]),
    ("get", "/api/clubs/{club}", None, SEATED),
]


def things(owner, friend):
    club = new_club(owner, friend)
    challenge = owner.challenge("1256")
    return {"club": club["id"], "club_code": club["join_code"], "club_challenge": challenge["id"]}
