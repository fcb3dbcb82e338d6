"""Plays on a release and records what it stored and showed, to test later code against.

Usage: .venv/bin/python -m tests.release.record COMMIT FOLDER_NAME
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "SECRET_KEY": "only-for-imports"}
django.setup()
del os.environ["SECRET_KEY"]

from playwright.sync_api import sync_playwright  # noqa: E402

from tests.accounts.oidc import provider  # noqa: E402
from tests.browser import chromium  # noqa: E402
from tests.browser.tab import Tab  # noqa: E402
from tests.helpers import ist  # noqa: E402
from tests.release.site import Installation  # noqa: E402
from tests.release.story import Story  # noqa: E402

HERE = Path(__file__).parent


def browser_storage(site, cookies):
    """Fills localStorage with a practice board, a duel, a draft, notes and an unsent guess."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        context = browser.new_context(base_url=site.url, service_workers="block")
        context.clock.set_system_time(ist(12, 12))
        context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies.items()])
        tab = Tab(context.new_page())
        tab.visit("/practice/?difficulty=hard").guess("112233")
        tab.press(*"45")
        tab.visit("/duel/").page.get_by_label("First player").fill("Mira")
        tab.button("Start the duel").click()
        tab.button("I’m Mira").click()
        tab.press(*"3632", "Enter")
        tab.button("I’m Player 2").click()
        tab.guess("1122")
        tab.visit("/puzzles/daily/").button("Notepad").click()
        tab.button("Place 1, red").click()
        tab.visit("/lessons/")
        tab.visit("/").press(*"65")
        tab.page.route("**/guesses", lambda route: route.abort())
        tab.visit("/play/?difficulty=hard").press(*"123456", "Enter")
        tab.expect_text("Not saved")
        return context.storage_state()["origins"][0]["localStorage"]


def record(commit, folder):
    with tempfile.TemporaryDirectory() as scratch, provider.running() as school:
        source = Path(scratch, "source")
        source.mkdir()
        tar = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x", "-C", source], input=tar, check=True)
        site = Installation(source, Path(scratch))
        site.trust(school)
        site.set_clock(ist(11, 12))
        with site.running():
            story = Story(site)
            shared = story.tell()
            cookies = {name: dict(person.cookies) for name, person in story.people.items()}
            storage = browser_storage(site, cookies["guest"])
            for _ in range(2):  # The first read has side effects, such as dismissing notices.
                answers = {
                    name: {path: site.read(cookies[name], path) for path in paths}
                    for name, paths in story.paths.items()
                }
            seen = {
                "cookies": cookies,
                "storage": storage,
                "answers": answers,
                "shared_board": shared,
                "ways_in": story.ways_in,
                "rooms": story.rooms,
            }
            surface = json.loads(site.python("-c", (HERE / "surface.py").read_text()))
            site.manage("backup", str(folder / "backup.zip"))
            seen["frames"] = site.frames(cookies["bela"], shared)
    for name, content in ("seen", seen), ("surface", surface):
        (folder / f"{name}.json").write_text(json.dumps(content, sort_keys=True) + "\n")


if __name__ == "__main__":
    (HERE / sys.argv[2]).mkdir()
    record(sys.argv[1], HERE / sys.argv[2])
