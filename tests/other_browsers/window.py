import os
from contextlib import contextmanager
from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.test_every_page import CLIPPED

# These mean that the page is redrawing, or is briefly ignoring taps, so the step is tried again.
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.NoSuchFrameException,
    exceptions.StaleElementReferenceException,
)
SHOWN = """const [selector, words] = arguments;
if (document.readyState !== "complete") return [];
const scope = document.querySelector("dialog:modal") ?? document;
return [...scope.querySelectorAll(selector)].filter((element) =>
  element.checkVisibility({ visibilityProperty: true }) &&
  (element.ariaLabel ?? element.innerText ?? "").replace(/\\s+/g, " ").includes(words))"""
AT_REST = """return document.getAnimations().every((motion) =>
  motion.playState !== "running" || motion.effect.getComputedTiming().endTime > 5000)"""
# Records the frames that arrive, because the page's polling would hide a socket that never worked.
NOTE_FRAMES = """const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
Object.defineProperty(MessageEvent.prototype, "data", { get() {
  const data = get.call(this);
  if (this.target instanceof WebSocket) document.body.dataset.heard += ` ${JSON.parse(data).type}`;
  return data;
}})"""


class Window:
    """Wraps a Selenium driver with the things that a player does. Each step waits for the page."""

    def __init__(self, browser, url, name):
        self.browser, self.url, self.name = browser, url, name

    def until(self, condition, what):
        wait = WebDriverWait(self.browser, 20, poll_frequency=0.1, ignored_exceptions=NOT_YET)
        try:
            return wait.until(lambda _: condition())
        except exceptions.TimeoutException:
            self.keep_picture("failure")
            raise AssertionError(f"gave up waiting for {what}") from None

    def visit(self, path):
        self.browser.get(self.url + path)
        return self

    def reload(self):
        self.browser.refresh()

    def be(self, person):
        """Signs the browser in with a test client's session."""
        self.browser.add_cookie({"name": "sessionid", "value": person.cookies["sessionid"].value})
        return self

    def shown(self, selector, words=""):
        return self.browser.execute_script(SHOWN, selector, words)

    def expect(self, selector, words=""):
        return self.until(lambda: self.shown(selector, words), f"{selector} with “{words}”")[0]

    def expect_text(self, words):
        self.expect("body, p, h1, h2, li", words)

    def expect_rows(self, count):
        self.until(lambda: len(self.shown(".played")) == count, f"{count} rows")

    def expect_draft(self, pegs):
        """`pegs` marks an empty slot with a dash."""

        def draft():
            slots = self.shown("button", "Slot ")
            return "".join(slot.get_dom_attribute("data-colour") or "-" for slot in slots)

        self.until(lambda: draft() == pegs, f"the draft {pegs}")

    def tap(self, words="", selector="a, button, label, summary"):
        def tapped():
            usable = ":not(.taps-blocked, .taps-blocked *, :disabled)"
            for control in self.shown(f":is({selector}){usable}", words):
                self.browser.execute_script(
                    "arguments[0].scrollIntoView({block: 'center'})", control
                )
                control.click()
                return True
            return False

        self.until(tapped, f"a tap on {selector} with “{words}”")

    def tap_colours(self, code):
        for digit in code:
            self.tap(selector=f'[data-palette] [data-colour="{digit}"]')

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def guess(self, *codes):
        for code in codes:
            self.expect("[data-palette]")
            played = len(self.shown(".played"))
            self.press(code, Keys.ENTER)
            self.expect_rows(played + 1)

    @contextmanager
    def hearing(self, kind):
        """Fails unless the block makes a frame of that kind arrive on the page's socket."""
        self.browser.execute_script(NOTE_FRAMES)
        yield
        self.expect(f"[data-heard~={kind}]")

    def fill(self, **fields):
        for name, text in fields.items():
            self.expect(f"[name={name}]").send_keys(text)

    def look(self, moment):
        """Checks the layout, and keeps a picture if SCREENSHOTS names a folder."""
        self.until(lambda: self.browser.execute_script(AT_REST), "the page to stand still")
        self.keep_picture(moment)
        too_wide = "return document.documentElement.scrollWidth > innerWidth"
        assert not self.browser.execute_script(too_wide), f"{moment} scrolls sideways"
        assert self.browser.execute_script(f"return ({CLIPPED})()") == []

    def keep_picture(self, moment):
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.save_screenshot(Path(folder, f"{self.name}-{moment}.png"))
