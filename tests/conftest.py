from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest
import time_machine as time_machine_module
from django.contrib.auth.models import Group
from django.db import connections
from django.test import TransactionTestCase
from hypothesis import settings

from accounts.models import User
from accounts.players import NEW_GUESTS
from hosting.local import programs
from social.join_box import CODE_TRIES
from social.rooms.rooms import FROM_ONE_ADDRESS
from tests import database, hashing, seeding
from tests.helpers import Command, HttpClient, Person, Server, befriend, ist, member
from tests.services import ROOT

LONGEST_FIRST = ["system", "browser", "release"]
SYSTEM_FOLDERS = {"system", "settings", "local", "server"}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
hashing.make_cheap()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        folders = set(item.path.relative_to(ROOT / "tests").parts)
        if "browser" in folders:
            item.add_marker("browser")
        elif folders & SYSTEM_FOLDERS or {"server", "start_worker"} & set(item.fixturenames):
            item.add_marker("system")
    yield
    # Workers take whole files in this order, so the run does not end waiting for a long one.
    items.sort(key=lambda item: (turn_of(item), item.path))


def turn_of(item):
    folder = item.path.relative_to(ROOT / "tests").parts[0]
    return LONGEST_FIRST.index(folder) if folder in LONGEST_FIRST else len(LONGEST_FIRST)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        reset = database.make_reset()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda test: reset())
        yield


@pytest.fixture(scope="session")
def clock_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("clock") / "offset"
    path.write_text("0")
    path.with_name("seed").touch()
    return path


@pytest.fixture(autouse=True)
def set_clock(clock_file):
    """Sets the time. It then stands still in this process, but runs on in the test servers."""
    with time_machine_module.travel(0, tick=False) as traveller:

        def move(moment):
            traveller.move_to(moment)
            offset = moment.timestamp() - time_machine_module.escape_hatch.time.time()
            draft = clock_file.with_suffix(".new")
            draft.write_text(str(offset))
            draft.replace(clock_file)

        move(ist(12, 12))
        yield move


@pytest.fixture(autouse=True)
def seed(request, clock_file):
    """A test meets the same codes, puzzles and guest names in every run."""
    seeding.draw_from(lambda: request.node.name)
    clock_file.with_name("seed").write_text(request.node.name)
    Command.numbers = count()


@pytest.fixture(autouse=True)
def close_http_clients():
    with HttpClient.open_clients:
        yield


@pytest.fixture(autouse=True)
def thread_beside_playwright():
    with ThreadPoolExecutor(1) as Person.thread:
        yield
        Person.thread.submit(connections.close_all).result()


@pytest.fixture(autouse=True)
def fetched_programs_keep_real_time(monkeypatch):
    """By a test's clock a fetched Postgres or Redis is years old, and would be fetched again."""
    monkeypatch.setattr(programs, "time", time_machine_module.escape_hatch.time)


@pytest.fixture(autouse=True)
def fresh_address_limits():
    """Every test client has the same IP address, so one test would use up the next one's limits."""
    for throttle in NEW_GUESTS, FROM_ONE_ADDRESS, CODE_TRIES:
        throttle.allowances.clear()


@pytest.fixture(scope="session")
def shared_server(django_db_setup, clock_file):
    with Server(clock_file, TEST_PROCESS="shared") as server:
        yield server


@pytest.fixture
def server(shared_server, transactional_db):
    return shared_server


@pytest.fixture
def start_worker(transactional_db, clock_file):
    with ExitStack() as started:
        yield lambda: started.enter_context(Command(clock_file, "worker", "--concurrency=1"))


@pytest.fixture
def guest(db):
    return Person()


@pytest.fixture
def owner(db):
    return member("owner")


@pytest.fixture
def friend(owner):
    friend = member("friend")
    befriend(owner, friend)
    return friend


@pytest.fixture
def outsider(db):
    return member("outsider")


@pytest.fixture
def blocked(owner):
    blocked = member("blocked")
    owner.send("/blocks", {"username": "blocked"})
    return blocked


@pytest.fixture
def moderator(db):
    moderator = member("keeper")
    User.objects.filter(pk=moderator.user.pk).update(is_staff=True)
    moderator.user.groups.add(Group.objects.get(name="Moderators"))
    return moderator
