"""Whatever a request holds, it is refused or answered, and never breaks the site."""

import httpx
import pytest
from django.db import transaction

from tests.helpers import Person
from tests.test_access import TABLE, things_of

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=B"
FIELDS = [
    *("action", "answer", "code", "declined_room", "difficulty", "email", "kind", "login", "next"),
    *("oldpassword", "password", "password1", "password2", "reason", "shown", "username"),
]


def multipart(value, part_header=""):
    head = f'--B\r\nContent-Disposition: form-data; name="username"{part_header}\r\n\r\n'
    return f"{head}{value}\r\n--B--\r\n"


@pytest.mark.parametrize("path", ["/friends/", "/api/friends"])
@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        (f"{MULTIPART}; charset=utf-7", multipart("+2AA-")),
        (f"{MULTIPART}; charset=unicode_escape", multipart(r"\ud800")),
        *(
            (f"{MULTIPART}; charset={name}", multipart("a"))
            for name in ["hex", "idna", "undefined"]
        ),
        (MULTIPART, multipart("a", "; a*=x; a*0=y")),
        ("multipart/form-data", multipart("a")),
        (f"{FORM}; charset=utf-16", "username=a"),
        (FORM, "a=1&" * 2000),
    ],
    ids=lambda value: value[-24:],
)
def test_a_form_that_cannot_be_read_is_refused(owner, path, content_type, body):
    assert owner.generic("POST", path, body, content_type).status_code == 400


def test_a_form_sent_to_the_api_is_told_that_it_is_not_json(db, owner):
    person = Person(enforce_csrf_checks=True)
    person.cookies.update(owner.cookies)
    token = {"X-CSRFToken": person.get("/").cookies["csrftoken"].value}
    refused = person.post("/api/friends", {"username": "friend"}, headers=token)
    assert (refused.status_code, refused.json()["error"]) == (422, "malformed")


def test_json_that_names_another_charset_is_still_read(guest):
    content_type = "application/json; charset=ISO-8859-1"
    assert guest.generic("POST", "/api/boards", '{"mode":"daily"}', content_type).status_code == 200


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/players/a%00b/", 404),
        ("/players/a%00b/report/", 404),
        ("/accounts/confirm-email/a%00b/", 404),
        ("/admin/accounts/user/%00/change/", 404),
        ("/admin/accounts/user/?q=%00", 400),
        ("/admin/social/report/?reason__exact=%00", 400),
    ],
)
def test_an_address_with_a_nul_is_refused(moderator, path, status):
    assert moderator.get(path).status_code == status


def test_no_route_breaks_on_text_that_postgres_cannot_hold(owner, friend, guest):
    things, broken = things_of(owner, friend), []
    for method, path, body, _ in TABLE:
        is_json = path.startswith("/api")
        options = {"content_type": "application/json"} if is_json else {}
        texts = ["a\x00b", "a\ud800b"] if is_json else ["a\x00b"]
        bodies = [(body or {}) | {name: text} for name in body or [] for text in texts]
        if not is_json:
            bodies.append(dict.fromkeys(FIELDS, texts[0]))
        for strange in bodies if method != "get" else []:
            for person in guest.twin(), owner.twin():
                person.raise_request_exception = False
                with transaction.atomic():
                    answer = getattr(person, method)(path.format(**things), strange, **options)
                    transaction.set_rollback(True)
                if answer.status_code >= 500:
                    broken.append((path, strange))
    assert broken == []


@pytest.mark.parametrize(
    "parameter", ["a*=bogus''%41", "a*=undefined''%41", "a*=x; a*0=y", "charset*=utf-8''%00"]
)
def test_a_content_type_that_cannot_be_read_is_refused(server, parameter):
    headers = {"Content-Type": f"text/plain; {parameter}"}
    page = httpx.get(f"{server.url}/accounts/login/?next=%2F", headers=headers)
    answer = httpx.get(f"{server.url}/api/stats?a=%2F", headers=headers)
    assert (page.status_code, answer.status_code) == (400, 400)
    assert answer.json()["message"] in page.text
