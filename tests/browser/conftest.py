from contextlib import ExitStack

import pytest

from games.daily.models import DailyCode
from tests.browser import chromium
from tests.browser.contexts import Contexts
from tests.browser.tab import Tab
from tests.helpers import TODAY


@pytest.fixture(scope="package")
def browser(shared_server):
    with chromium.launched() as browser:
        yield browser


@pytest.fixture(scope="package")
def contexts(browser, shared_server):
    return Contexts(browser, shared_server.url)


@pytest.fixture
def new_tab(contexts, server):
    """Returns a function that opens a tab with its own cookies. Today's code is 3632."""
    DailyCode.objects.create(date=TODAY, code="3632")
    faults = []

    def open_tab(**options):
        context = lent.enter_context(contexts.lend(**options))
        context.set_default_timeout(15_000)
        for event, listener in ("weberror", note_script_error), ("console", note_console_error):
            context.on(event, listener)
            lent.callback(context.remove_listener, event, listener)
        return Tab(context.new_page(), faults)

    def note_script_error(error):
        faults.append(error.error)

    def note_console_error(message):
        # Chromium logs every refused or failed request, and tests provoke those on purpose.
        is_network = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not is_network:
            faults.append(message.text)

    with ExitStack() as lent:
        yield open_tab
    assert faults == []


@pytest.fixture
def tab(new_tab):
    return new_tab().visit("/")
