"""How long a visitor waits for a board that takes a tap, on a slow phone connection.

Usage: .venv/bin/python -m benchmarks.first_visit [ANOTHER_CHECKOUT ...]
"""

import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.site import ROOT, running_site, throwaway_home
from tests.browser.chromium import find_or_install

VISITORS = 7
BYTES_A_SECOND = 1_600_000 / 8
SLOW = {
    "offline": False,
    "latency": 300,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
# A page's modules have all run by then, and the board needs no further request.
PLAYABLE = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd / 1000"
FETCHED = "performance.getEntries().map((each) => each.transferSize && each.encodedBodySize)"


def visit_twice(browser: Browser, port: int) -> tuple[float, ...]:
    # Chromium does not slow a service worker's requests, which would flatter the second visit.
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW)
        page.goto(f"http://127.0.0.1:{port}/", wait_until="networkidle")
        first, sizes = page.evaluate(PLAYABLE), list(filter(None, page.evaluate(FETCHED)))
        page.goto("about:blank")
        page.goto(f"http://127.0.0.1:{port}/")
        return first, page.evaluate(PLAYABLE), len(sizes), sum(sizes) / 1000


def main() -> None:
    print(f"{'first, s':>10}{'later, s':>10}{'requests':>10}{'KB':>10}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_or_install(playwright))
        for source in ROOT, *map(Path, sys.argv[1:]):
            with throwaway_home(), running_site(source=source) as port:
                visits = [visit_twice(browser, port) for _ in range(VISITORS)]
            print(*(f"{median(each):9.2f}" for each in zip(*visits, strict=True)), "", source)


if __name__ == "__main__":
    main()
