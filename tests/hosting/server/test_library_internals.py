"""hosting/server overrides and calls private parts of daphne, Twisted, autobahn and Django.

If an upgrade renames one, our override is silently never called. These tests fail instead.
test_stalls.py and test_strange_requests.py check the behaviour on a running server.
"""

import inspect
import subprocess
import sys

import pytest

from tests.services import ROOT

# Importing daphne's server installs Twisted's reactor, so that is done in another process.
SCRIPT = """
import django
django.setup()
from tests.hosting.server.test_library_internals import faults
print(*faults(), sep="\\n")
"""

# For each of our classes: the methods that it overrides, then the inherited names that it uses.
REACHES = {
    "daphne.CappedRequest": (
        "gotLength handleContentChunk requestReceived handle_exception",
        "_response_started transport channel parsePOSTFormSubmission",
    ),
    "daphne.CappedChannel": ("connectionMade", "requestFactory callLater"),
    "daphne.CappedSocket": ("serverSend", "maxMessagePayloadSize last_ping _sendAutoPing state"),
    "daphne.CappedServer": ("handle_reply", "ws_factory http_factory ready_callable"),
    "backpressure.BackpressureChannel": (
        "connectionMade rawDataReceived pauseProducing resumeProducing loseConnection"
        " stopProducing connectionLost",
        "_dataBuffer transport",
    ),
    "handler.Handler": (
        "__call__",
        "load_middleware read_body create_request get_response send_response",
    ),
}
OUR_OWN_METHODS = {"ready"}


def faults_of(cls, overrides, uses):
    theirs = [base for base in cls.__mro__[:-1] if not base.__module__.startswith("hosting.")]
    own = {name for name, value in vars(cls).items() if inspect.isfunction(value)}
    for name in {name for name in own if name[0] != "_"} - OUR_OWN_METHODS - {*overrides}:
        yield f"{name} is not listed"
    for name in overrides:
        if not (original := next((vars(b)[name] for b in theirs if name in vars(b)), None)):
            yield f"{name} overrides nothing"
            continue
        try:
            arguments = inspect.signature(original).parameters
            inspect.signature(getattr(cls, name)).bind(*arguments)
        except TypeError:
            yield f"{name} is called with other arguments"
    source = "".join(map(inspect.getsource, theirs))
    for name in uses:
        if not any(use in source for use in (f"self.{name}", f"def {name}(", f"{name}: ")):
            yield f"{name} is gone"


def faults():
    from django.utils.module_loading import import_string

    for path, (overrides, uses) in REACHES.items():
        cls = import_string(f"hosting.server.{path}")
        yield from (f"{path}: {fault}" for fault in faults_of(cls, overrides.split(), uses.split()))
        yield f"{path} was checked"


@pytest.fixture(scope="module")
def report():
    return subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=ROOT, text=True).splitlines()


@pytest.mark.system
@pytest.mark.parametrize("path", REACHES)
def test_what_a_class_overrides_and_uses_is_still_in_its_library(report, path):
    assert [line for line in report if line.startswith(path)] == [f"{path} was checked"]


class Library:
    def send(self, message, flush):
        self.buffer = message


class Ours(Library):
    __module__ = "hosting.example"

    def send(self, message): ...

    def close(self): ...

    def open(self): ...


def test_each_kind_of_break_is_noticed():
    assert list(faults_of(Ours, ["send", "close"], ["buffer", "queue"])) == [
        "open is not listed",
        "send is called with other arguments",
        "close overrides nothing",
        "queue is gone",
    ]
