import pytest

from games.daily.models import DailyCode
from tests.browser import chromium
from tests.browser.tab import CONTEXT, Tab
from tests.helpers import TODAY


@pytest.fixture(scope="package")
def browser(shared_server):
    with chromium.launched() as browser:
        yield browser


@pytest.fixture
def new_tab(browser, server):
    """Returns a function that opens a tab with its own cookies. Today's code is 3632."""
    DailyCode.objects.create(date=TODAY, code="3632")
    faults = []

    def open_tab(**options):
        context = browser.new_context(**CONTEXT | {"base_url": server.url} | options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_console_error)
        return Tab(context.new_page(), faults)

    def note_console_error(message):
        # Chromium logs every refused or failed request, and tests provoke those on purpose.
        is_network = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not is_network:
            faults.append(message.text)

    yield open_tab
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def tab(new_tab):
    return new_tab().visit("/")
