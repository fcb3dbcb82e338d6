import pytest

from games.daily.models import DailyCode
from tests.browser.tab import DESKTOP, PHONE
from tests.helpers import TODAY
from tests.other_browsers import engines
from tests.other_browsers.window import Window

SCREENS = {"phone": (PHONE, "light"), "desktop": (DESKTOP, "dark")}


@pytest.fixture(scope="session")
def console(tmp_path_factory):
    return tmp_path_factory.mktemp("browsers") / "console.log"


@pytest.fixture(scope="session", params=["firefox", "webkit"])
def browser(request, console):
    with getattr(engines, request.param)(console) as browser:
        yield browser


@pytest.fixture(params=SCREENS)
def window(request, browser, console, server):
    """A new guest's window. Today's code is 3632, and a console error fails the test."""
    DailyCode.objects.create(date=TODAY, code="3632")
    size, theme = SCREENS[request.param]
    window = Window(browser, server.url, request.node.callspec.id).visit("/help/")
    browser.resize(**size)
    browser.delete_all_cookies()
    browser.execute_script("localStorage.clear(); sessionStorage.clear()")
    browser.add_cookie({"name": "settings.theme", "value": theme})
    window.visit("/help/")  # The last test's cookies may have led to another page.
    with console.open() as log:
        log.read()
        yield window
        browser.get("about:blank")
        marked = [line for line in log if any(mark in line for mark in browser.fault_marks)]
    assert marked == []
