"""Lends browser contexts to tests, and takes back those that can be used again.

A context that has loaded the site before has its scripts cached and its renderer running, which
takes a third off a short test. Only contexts with the usual options are used again.
"""

from collections import deque
from contextlib import contextmanager

from tests.browser.tab import CONTEXT

GLOBALS = "Object.getOwnPropertyNames(window).length"


class Contexts:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.idle = deque()

    def lend(self, **options):
        """Returns a context manager. Either way, the context has no cookies and empty storage."""
        return self._new(**options) if options else self._used()

    def _new(self, **options):
        return self.browser.new_context(**CONTEXT | {"base_url": self.url} | options)

    @contextmanager
    def _used(self):
        context = self.idle.popleft() if self.idle else self._new()
        if not context.pages:
            context.new_page().goto("/robots.txt")  # An open page keeps the renderer running.
        (idle_page,) = context.pages
        context.clear_cookies()
        context.set_offline(False)
        before = idle_page.evaluate(f"localStorage.clear(), {GLOBALS}")
        yield context
        for page in context.pages[1:]:
            page.close()
        # Playwright's fake clock and socket routes add globals, and cannot be taken out again.
        if idle_page.evaluate(GLOBALS) == before:
            self.idle.append(context)
        else:
            context.close()
