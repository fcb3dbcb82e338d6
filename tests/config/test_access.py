"""Every route, tried by each kind of visitor. A new route fails here until it has a row."""

from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from games.models import DailyCode
from tests.helpers import Person, share_board

ROLES = ["guest", "owner", "friend", "outsider", "blocked"]
ANYONE = [200] * 5
REDIRECTS = [302] * 5
MEMBERS = [302, 200, 200, 200, 200]
MEMBERS_API = [401, 200, 200, 200, 200]
GUESTS = [200, 302, 302, 302, 302]
OWNER = [404, 200, 404, 404, 404]
SEATED = [404, 200, 200, 404, 404]
NAME_OWNER = {"username": "owner"}

TABLE = [
    *(("get", page, None, ANYONE) for page in ["/", "/play/", "/help/", "/stats/", "/settings/"]),
    ("get", "/stats/rounds/{finished}/", None, OWNER),
    ("get", "/stats/rounds/{finished}/review/", None, OWNER),
    ("get", "/api/boards/{finished}/review", None, OWNER),
    ("post", "/api/boards/{open}/coach", None, OWNER),
    ("post", "/api/boards/{open}/hint", None, OWNER),
    *(("get", page, None, ANYONE) for page in ["/archive/", "/archive/2031-03-01/", "/practice/"]),
    *(
        ("get", file, None, ANYONE)
        for file in ["/sw.js", "/manifest.webmanifest", "/offline/help/"]
    ),
    *(("get", page, None, ANYONE) for page in ["/challenges/", "/challenges/new/"]),
    ("post", "/api/challenges", {"code": "1122"}, ANYONE),
    ("get", "/challenges/{challenge}/", None, [200, 200, 200, 200, 403]),
    ("get", "/api/challenges/{challenge}", None, [200, 200, 200, 200, 403]),
    ("get", "/api/challenges/{challenge}/table", None, [200, 403, 200, 200, 403]),
    ("post", "/api/challenges/{challenge}/attempt", None, [200, 403, 200, 200, 403]),
    ("get", "/friends/", None, ANYONE),
    ("get", "/friends/menu/", None, ANYONE),
    ("post", "/friends/", NAME_OWNER, [401, 422, 409, 302, 403]),
    ("get", "/players/owner/", None, ANYONE),
    ("get", "/robots.txt", None, ANYONE),
    ("get", "/favicon.ico", None, REDIRECTS),
    ("get", "/accounts/signup/", None, GUESTS),
    ("get", "/accounts/login/", None, GUESTS),
    ("get", "/accounts/logout/", None, MEMBERS),
    ("get", "/accounts/inactive/", None, ANYONE),
    ("get", "/accounts/reauthenticate/", None, MEMBERS),
    ("get", "/accounts/reauthenticate/code/", None, REDIRECTS),
    ("get", "/accounts/reauthenticate/code/confirm/", None, REDIRECTS),
    ("get", "/accounts/login/code/confirm/", None, REDIRECTS),
    ("get", "/accounts/email/", None, MEMBERS),
    ("get", "/accounts/confirm-email/", None, ANYONE),
    ("get", "/accounts/confirm-email/stale/", None, MEMBERS),
    ("get", "/accounts/password/change/", None, MEMBERS),
    ("get", "/accounts/password/set/", None, REDIRECTS),
    ("get", "/accounts/password/reset/", None, ANYONE),
    ("get", "/accounts/password/reset/done/", None, ANYONE),
    ("get", "/accounts/password/reset/key/1-stale/", None, ANYONE),
    ("get", "/accounts/password/reset/key/done/", None, ANYONE),
    ("post", "/accounts/merge/", {"answer": "add"}, REDIRECTS),
    ("get", "/accounts/export/", None, ANYONE),
    ("get", "/accounts/delete/", None, MEMBERS),
    ("get", "/api/", None, [404] * 5),
    ("get", "/api/openapi.json", None, ANYONE),
    ("get", "/api/settings", None, ANYONE),
    ("patch", "/api/settings", {"timer": True}, ANYONE),
    ("get", "/api/stats", None, ANYONE),
    ("get", "/api/table?mode=daily", None, ANYONE),
    ("post", "/api/boards", {"mode": "daily"}, ANYONE),
    ("get", "/api/boards/{open}", None, OWNER),
    ("post", "/api/boards/{open}/guesses", {"turn": 1, "code": "1122"}, OWNER),
    ("post", "/api/boards/{open}/give-up", None, OWNER),
    ("get", "/api/friends", None, MEMBERS_API),
    ("post", "/api/friends", NAME_OWNER, [401, 422, 409, 200, 403]),
    ("delete", "/api/friends/owner", None, [401, 422, 200, 200, 200]),
    ("post", "/api/blocks", NAME_OWNER, [401, 422, 200, 200, 200]),
    ("delete", "/api/blocks/owner", None, MEMBERS_API),
    *(("get", page, None, ANYONE) for page in ["/together/", "/race/", "/duel/"]),
    ("post", "/rooms/", {"kind": "coop"}, [401, 302, 302, 302, 302]),
    ("post", "/rooms/", {"kind": "race", **NAME_OWNER}, [403, 403, 302, 403, 403]),
    ("get", "/rooms/{race}/", None, [200, 200, 200, 200, 403]),
    ("post", "/rooms/{race}/", None, [302, 302, 302, 302, 403]),
    ("get", "/rooms/{coop}/", None, [403, 200, 200, 403, 403]),
    ("post", "/api/rooms", {"kind": "race"}, ANYONE),
    ("post", "/api/rooms", {"kind": "coop"}, MEMBERS_API),
    ("get", "/api/rooms/{race}", None, OWNER),
    ("get", "/api/rooms/{coop}", None, SEATED),
    ("get", "/api/boards/{shared}", None, SEATED),
    ("post", "/api/boards/{shared}/guesses", {"turn": 1, "code": "1122"}, SEATED),
    ("post", "/api/boards/{shared}/give-up", None, [404, 200, 403, 404, 404]),
    ("post", "/api/rooms/{race}/join", None, [200, 200, 200, 200, 403]),
    ("post", "/api/rooms/{coop}/join", None, [403, 200, 200, 403, 403]),
    ("post", "/api/rooms/{race}/start", None, [404, 409, 404, 404, 404]),
    ("delete", "/api/rooms/{race}/rematch", None, OWNER),
    ("post", "/api/rooms/{coop}/leave", None, SEATED),
    ("post", "/api/rooms/{coop}/rematch", None, [404, 409, 403, 404, 404]),
    ("delete", "/api/rooms/{coop}/seats/{visitor}", None, [404, 200, 403, 404, 404]),
    ("post", "/api/rooms/{race}/invitations", {"username": "friend"}, [401, 200, 404, 404, 404]),
    ("post", "/api/rooms/{race}/decline", None, MEMBERS_API),
    ("get", "/api/inbox", None, MEMBERS_API),
    ("get", "/leaderboards/", None, ANYONE),
    ("get", "/leaderboards/after-daily/", None, ANYONE),
    ("post", "/leaderboards/visibility/", {"shown": "no"}, [401, 302, 302, 302, 302]),
    ("get", "/api/leaderboards/best", None, ANYONE),
    ("get", "/api/leaderboards/best?scope=friends", None, MEMBERS_API),
    ("get", "/players/owner/report/", None, MEMBERS),
    ("post", "/api/reports", {"reason": "name", **NAME_OWNER}, [401, 422, 200, 200, 200]),
    ("post", "/accounts/notices/1/", None, REDIRECTS),
    *(
        ("get", f"/admin/{page}", None, REDIRECTS)
        for page in ["", "accounts/user/", "games/result/1/change/", "social/report/act/dismiss/"]
    ),
]


def things_of(owner, friend):
    coop = owner.see(share_board(owner, friend))
    DailyCode.objects.create(date="2031-03-01", code="1234")
    return {
        "challenge": owner.challenge()["id"],
        "finished": owner.win()["id"],
        "open": owner.open()["id"],
        "race": owner.host()["id"],
        "coop": coop["id"],
        "shared": coop["board"]["id"],
        "visitor": coop["players"][1]["seat"],
    }


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def test_every_route_has_a_row(owner, friend):
    things = things_of(owner, friend)
    tried = {resolve(path.format(**things).partition("?")[0]).route for _, path, *_ in TABLE}
    # One guard covers the whole admin, and its own tests try every model.
    assert {r for r in routes(get_resolver()) if not r.startswith("admin/")} - tried == set()


def test_each_visitor_gets_what_the_table_says(request):
    people = [request.getfixturevalue(role) for role in ROLES]
    people[0].open()
    things = things_of(*people[1:3])

    def status(person: Person, method, path, body):
        options = {"content_type": "application/json"} if path.startswith("/api") else {}
        with transaction.atomic():
            response = getattr(person.twin(), method)(path.format(**things), body, **options)
            transaction.set_rollback(True)
        return response.status_code

    found = [(*row[:3], [status(person, *row[:3]) for person in people]) for row in TABLE]
    assert [row for row in found if row not in TABLE] == []
