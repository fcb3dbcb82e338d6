import os
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from games.boards.models import Board
from games.engine.rules import COLOURS
from tests.helpers import PASSWORD

PHONE = {"width": 360, "height": 640}
TABLET = {"width": 820, "height": 1180}
DESKTOP = {"width": 1280, "height": 800}
PROJECTOR = {"width": 1920, "height": 1080}
CONTEXT = {
    "viewport": PHONE,
    # A service worker would answer requests before a test's routes see them.
    "service_workers": "block",
    # Animations are costly to draw without a GPU. Tests where motion matters pass ANIMATED.
    "reduced_motion": "reduce",
}
ANIMATED = {"reduced_motion": "no-preference"}
# Preloading would inject styles, which the site's CSP refuses.
AXE = {"resultTypes": ["violations"], "preload": False}


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in [("x", "width"), ("y", "height")]
    )


def look(tab, name):
    """Fails the test on any flaw, and keeps a picture if SCREENSHOTS names a folder."""
    tab.faults += tab.flaws()
    if folder := os.environ.get("SCREENSHOTS"):
        tab.page.screenshot(path=Path(folder, f"rooms-{name}.png"))


class Tab:
    """Wraps a Playwright page with the things that a player does."""

    def __init__(self, page, faults=None):
        self.page = page
        self.faults = [] if faults is None else faults
        self.rows = page.locator(".played")
        self.status = page.locator("[data-save-status]")
        self.notice = page.locator("[data-notice]")
        self.result = page.locator("[data-result]")
        self.banner = page.locator("[data-banner]")
        self.check = self.button("Check")

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def visit(self, path):
        self.page.goto(path)
        return self

    def another(self, path):
        """A second tab in the same browser."""
        return Tab(self.page.context.new_page(), self.faults).visit(path)

    def route(self, pattern, handle, **options):
        """Intercepts requests or sockets like `page.route`, and fails the test if none matches."""
        fault = f"Nothing matched the route {pattern}"
        unmatched = [fault]
        self.faults.append(fault)

        def note_and_handle(route):
            if unmatched:
                self.faults.remove(unmatched.pop())
            handle(route)

        intercept = self.page.route_web_socket if "/ws/" in pattern else self.page.route
        intercept(pattern, note_and_handle, **options)

    def be(self, person):
        """Signs the browser in with a test client's session."""
        session = {"name": "sessionid", "value": person.cookies["sessionid"].value}
        self.page.context.add_cookies([session | {"domain": "127.0.0.1", "path": "/"}])
        return self

    def sign_up(self, name):
        self.visit("/accounts/signup/").page.get_by_label("Username").fill(name)
        for field in self.page.get_by_label("Password").all():
            field.fill(PASSWORD)
        self.button("Create my account").click()
        return self.arrives_as(name)

    def sign_in(self, name):
        self.visit("/accounts/login/").page.get_by_label("Username or e-mail").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.button("Sign in").click()
        return self.arrives_as(name)

    def arrives_as(self, name):
        self.expect_text(f"Signed in as {name}")
        self.page.wait_for_load_state()
        return self

    def sign_out(self):
        self.visit("/accounts/logout/").button("Sign out").click()
        self.page.wait_for_url(lambda url: "logout" not in url)
        self.page.wait_for_load_state()

    def open_friends(self):
        """Opens the friends menu by an event, because a phone's header has no link to it."""
        self.page.locator("[data-friends-menu]").dispatch_event("click")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def colour(self, digit):
        return self.page.locator("[data-palette]").get_by_role("button", name=COLOURS[digit])

    def slot(self, number):
        return self.page.get_by_role("button", name=f"Slot {number},")

    def click_colours(self, code):
        for digit in code:
            self.colour(digit).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def stop_clock(self):
        """From here the page's time moves only with `page.clock.run_for`."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(60)

    def finish_animations(self):
        self.page.evaluate("document.getAnimations().forEach((motion) => motion.finish())")

    def guess(self, *codes):
        for code in codes:
            played = self.rows.count()
            self.press(*code, "Enter")
            expect(self.rows).to_have_count(played + 1)

    def expect_draft(self, pegs):
        """`pegs` marks an empty slot with a dash."""
        for number, digit in enumerate(pegs, start=1):
            expect(self.slot(number)).to_have_attribute("data-colour", digit.strip("-"))

    def expect_text(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def fix_secret(self, secret, mode="unlimited", difficulty="easy"):
        """Opens a board whose secret is known, and goes to its page."""
        token = next(c["value"] for c in self.page.context.cookies() if c["name"] == "csrftoken")
        board = self.page.request.post(
            "/api/boards",
            data={"mode": mode, "difficulty": difficulty},
            headers={"X-CSRFToken": token},
        ).json()
        Board.objects.filter(pk=board["id"]).update(secret=secret)
        return self.visit("/" if mode == "daily" else f"/play/?difficulty={difficulty}")

    @contextmanager
    def font_doubled(self):
        """Doubles the default font size, as the browser's own setting does."""
        fonts = self.page.context.new_cdp_session(self.page)

        def set_size(pixels):
            fonts.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
            expect(self.page.locator("html")).to_have_css("font-size", f"{pixels}px")

        set_size(32)
        yield
        set_size(16)
        fonts.detach()

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def flaws(self, **options):
        """Returns the accessibility faults that axe finds, and any sideways scrolling."""
        self.finish_animations()  # Text that is fading in lacks contrast.
        if not self.page.evaluate("'axe' in window"):
            # Unlike `page.evaluate`, this lets Chromium reuse what it compiled for the last page.
            self.devtools.send("Runtime.evaluate", {"expression": f"{AXE_SCRIPT};0"})
        run = "async (options) => (await axe.run(options)).violations"
        found = [
            f"{self.page.url}: {violation['id']} at {node['target']}"
            for violation in self.page.evaluate(run, AXE | options)
            for node in violation["nodes"]
        ]
        if self.scrolls_sideways():
            found.append(f"{self.page.url} scrolls sideways")
        return found
