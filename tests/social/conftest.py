import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.signals import notice_sent

PATIENCE = 25


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.frames = []

    def until(self, wanted):
        for _ in range(200):
            self.frames.append(self.connection.recv(timeout=PATIENCE))
            if wanted(message := json.loads(self.frames[-1])):
                return message
        pytest.fail("the message never came")

    def next(self, kind):
        return self.until(lambda message: message["type"] == kind)

    def room_where(self, wanted):
        return self.until(lambda message: "room" in message and wanted(message["room"]))["room"]

    def say(self, **message):
        self.connection.send(json.dumps(message))

    def closing_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda message: False)
        return closed.value.rcvd.code if closed.value.rcvd else None


@pytest.fixture
def listen(server):
    with ExitStack() as stack:

        def open_socket(person, room=None, *, path=None, via=server, **options):
            cookie = {"Cookie": person.cookies.output(attrs=[], header="", sep=";").strip()}
            url = via.url.replace("http", "ws") + (path or f"/ws/rooms/{room['id']}")
            options = {"origin": via.url, "additional_headers": cookie, "proxy": None} | options
            return Socket(stack.enter_context(connect(url, **options)))

        yield open_socket


@pytest.fixture
def sent():
    """Every notice that is sent from here on, as its reader's name and its kind."""
    found = []

    def note(notice, **kwargs):
        found.append((str(notice.user or notice.guest), notice.kind))

    notice_sent.connect(note)
    yield found
    notice_sent.disconnect(note)
