from social.classes.models import Assignment
from tests.social.clubs.helpers import new_class, set_work
from tests.visitors import ANYONE, OWNER, REDIRECTS

NOBODY = [404] * 5
TEACHER = [404, 302, 404, 404, 404]
PUPILS_NAME = "Zebedee Quill"
ROWS = [
    ("get", "/class/", None, ANYONE),
    ("get", "/class/{class}/{pupil}/", None, NOBODY),
    ("post", "/class/next/", None, REDIRECTS),
    ("get", "/class/own-account/", None, [403] * 5),
    ("get", "/set-work/{work}/", None, NOBODY),
    ("get", "/api/set-work/{work}/table", None, NOBODY),
    ("post", "/api/set-work/{work}/attempt", None, NOBODY),
    ("post", "/api/pupils/sign-in", {"code": "wrong"}, NOBODY),
    ("get", "/classes/{class}/", None, OWNER),
    ("get", "/api/clubs/{class}", None, OWNER),
    ("get", "/classes/{class}/work.csv", None, OWNER),
    ("get", "/classes/{class}/work/", None, OWNER),
    ("get", "/classes/{class}/cards/", None, OWNER),
    ("get", "/classes/{class}/devices/", None, OWNER),
    ("post", "/classes/{class}/devices/", {"action": "code"}, TEACHER),
    ("post", "/classes/{class}/change/", {"ranking": "on"}, TEACHER),
    ("get", "/classes/{class}/pupils/", None, OWNER),
    ("get", "/classes/{class}/pupils/{pupil}/", None, OWNER),
    ("post", "/classes/{class}/pupils/{pupil}/", {"action": "delete"}, TEACHER),
    ("get", "/classes/{class}/pupils/{pupil}/{pupils_board}/", None, OWNER),
    ("post", "/api/clubs/{class}/pupils", {"names": "Ben"}, OWNER),
]


def things(owner, friend):
    club, (pupil,) = new_class(owner, PUPILS_NAME)
    set_work(owner, club, "code", difficulty="easy")
    return {
        "class": club["id"],
        "pupil": pupil.user.pk,
        "pupils_board": pupil.win()["id"],
        "work": Assignment.objects.get(club=club["id"]).pk,
    }
