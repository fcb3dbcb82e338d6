"""Every route, tried by each kind of visitor. A new one fails until a `routes.py` has its row."""

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from tests.helpers import Person, from_every_feature
from tests.visitors import ROLES

FEATURES = from_every_feature("routes")
TABLE = [row for feature in FEATURES for row in feature.ROWS]


def things_of(owner, friend):
    """What the rows' paths name."""
    made = [each.things(owner, friend) for each in FEATURES if hasattr(each, "things")]
    return {name: value for things in made for name, value in things.items()}


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def test_every_route_has_a_row(owner, friend):
    things = things_of(owner, friend)
    tried = {resolve(path.format(**things).partition("?")[0]).route for _, path, *_ in TABLE}
    # One guard covers the whole admin, and its own tests try every model.
    assert {r for r in routes(get_resolver()) if not r.startswith("admin/")} - tried == set()


@pytest.mark.slow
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
