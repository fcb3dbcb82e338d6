"""Plays on a release and keeps what it stored and showed, for later ones to be held to.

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

from tests.browser import chromium  # noqa: E402
from tests.browser.tab import Tab  # noqa: E402
from tests.helpers import PASSWORD, ist  # noqa: E402
from tests.release.site import Installation  # noqa: E402
from tests.system.site import Visitor  # noqa: E402

HERE = Path(__file__).parent
JOBS = """
from config.celery import app
app.loader.import_default_modules()
for entry in app.conf.beat_schedule.values():
    app.tasks[entry["task"]]()
"""
FOR_EVERYONE = """/ /play/ /stats/ /archive/ /settings/ /friends/ /together/ /challenges/
    /leaderboards/ /players/asha/ /accounts/export/ /api/stats /api/settings /api/friends /api/inbox
    /api/table?mode=daily /api/leaderboards/daily /api/leaderboards/best /api/leaderboards/streak
    /api/leaderboards/daily?date=2031-03-11""".split()  # noqa: SIM905


class Story:
    def __init__(self, site):
        self.site, self.people, self.paths = site, {}, {}

    def person(self, name, *, member=True):
        visitor = self.people[name] = Visitor(self.site.url)
        self.paths[name] = list(FOR_EVERYONE)
        return visitor.sign_up(name) if member else visitor

    def play(self, name, board, *, misses, win):
        ((secret,),) = self.site.query("SELECT secret FROM games_board WHERE id = %s", board["id"])
        wrong = [digit * len(secret) for digit in "123456" if digit * len(secret) != secret]
        for code in wrong[:misses] + [secret] * win:
            guess = {"turn": len(board["rows"]) + 1, "code": code}
            board = self.people[name].call(f"/boards/{board['id']}/guesses", **guess)
        self.paths[name].append(f"/api/boards/{board['id']}")
        if win:
            self.paths[name] += [
                f"/api/boards/{board['id']}/review",
                f"/stats/rounds/{board['id']}/",
            ]
        return board

    def solo(self, name, mode, difficulty="easy", **how):
        return self.play(
            name, self.people[name].call("/boards", mode=mode, difficulty=difficulty), **how
        )

    def room(self, kind, host, visitor):
        room = self.people[host].call("/rooms", kind=kind)
        self.people[visitor].call(f"/rooms/{room['id']}/join")
        if kind == "race":
            self.people[host].call(f"/rooms/{room['id']}/start")
        for name in host, visitor:
            self.paths[name] += [f"/api/rooms/{room['id']}", f"/rooms/{room['id']}/"]
        return room["id"]

    def board_in(self, room, name):
        return self.people[name].get(f"/api/rooms/{room}").json()["board"]

    def tell(self):
        site = self.site
        site.set_clock(ist(11, 12))
        asha, bela, _, dev = map(self.person, ["asha", "bela", "chet", "dev"])
        guest = self.person("guest", member=False)
        for name in "asha", "bela", "guest":
            self.solo(name, "daily", misses=2, win=True)
        site.set_clock(ist(12, 12))
        self.solo("asha", "daily", misses=3, win=True)
        self.solo("asha", "unlimited", "medium", misses=2, win=True)
        self.solo("bela", "daily", misses=1, win=False)
        self.solo("guest", "unlimited", "hard", misses=2, win=False)
        self.play(
            "dev", dev.call("/boards", mode="archive", date="2031-03-11"), misses=1, win=False
        )
        for _ in range(3):
            self.solo("chet", "unlimited", misses=0, win=True)
        for visitor in asha, guest:
            headers = {"X-CSRFToken": visitor.cookies["csrftoken"]}
            visitor.patch("/api/settings", json={"theme": "dark", "timer": True}, headers=headers)

        for one, other in (asha, "bela"), (bela, "asha"), (dev, "asha"):
            one.call("/friends", username=other)
        asha.call("/blocks", username="chet")
        asha.call("/reports", username="chet", reason="harassment")
        bela.submit("/accounts/email/", email="bela@example.com", action_add="")

        challenge = asha.call("/challenges", code="3632")["id"]
        for name, win in ("bela", True), ("guest", False):
            self.play(
                name, self.people[name].call(f"/challenges/{challenge}/attempt"), misses=1, win=win
            )
        self.paths["asha"] += [f"/api/challenges/{challenge}", f"/challenges/{challenge}/"]

        decided, race = self.room("race", "asha", "bela"), self.room("race", "dev", "guest")
        shared = self.room("coop", "asha", "bela")
        asha.call(f"/rooms/{asha.call('/rooms', kind='race')['id']}/invitations", username="bela")
        site.set_clock(ist(12, 12, 1))
        self.play("asha", self.board_in(decided, "asha"), misses=1, win=True)
        self.play("bela", self.board_in(decided, "bela"), misses=2, win=True)
        self.play("guest", self.board_in(race, "guest"), misses=1, win=False)
        self.play("bela", self.board_in(shared, "bela"), misses=1, win=False)

        visiting = self.person("signed in over a guest", member=False)
        self.solo("signed in over a guest", "unlimited", misses=1, win=True)
        visiting.sign_in("dev")
        self.moderate()
        site.manage("shell", "--command", JOBS)
        return shared

    def moderate(self):
        create = ["createsuperuser", "--no-input", "--username=keeper", "--email="]
        self.site.manage(*create, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        keeper = self.person("keeper", member=False)
        keeper.sign_in("keeper")
        ids = dict(self.site.query("SELECT username, id FROM accounts_user"))
        for act, name in ("bar-from-leaderboards", "chet"), ("appoint-as-moderator", "bela"):
            keeper.submit(f"/admin/accounts/user/act/{act}/?ids={ids[name]}", reason=f"To {act}")
        lists = ["accounts/user", "accounts/moderationentry", "games/result", "social/report"]
        for name in "keeper", "bela", "asha":
            self.paths[name] += ["/admin/", "/admin/social/room/"]
            self.paths[name] += [
                f"/admin/{each}/{end}" for each in lists for end in ("", "1/change/")
            ]


def browser_storage(site, cookies):
    """A practice round, a duel, a draft, and a guess that never reached the server."""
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
        tab.visit("/").press(*"65")
        tab.page.route("**/guesses", lambda route: route.abort())
        tab.visit("/play/?difficulty=hard").press(*"123456", "Enter")
        tab.expect_text("Not saved")
        return context.storage_state()["origins"][0]["localStorage"]


def record(commit, folder):
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        source.mkdir()
        tar = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x", "-C", source], input=tar, check=True)
        site = Installation(source, Path(scratch))
        site.set_clock(ist(11, 12))
        with site.running():
            story = Story(site)
            shared = story.tell()
            cookies = {name: dict(person.cookies) for name, person in story.people.items()}
            seen = {
                "cookies": cookies,
                "storage": browser_storage(site, cookies["guest"]),
                "answers": {
                    name: {path: site.read(cookies[name], path) for path in paths}
                    for name, paths in story.paths.items()
                },
                "shared_board": shared,
                "frames": site.frames(cookies["bela"], shared),
            }
            surface = json.loads(site.python("-c", (HERE / "surface.py").read_text()))
            site.manage("backup", str(folder / "backup.zip"))
    for name, content in ("seen", seen), ("surface", surface):
        (folder / f"{name}.json").write_text(json.dumps(content, sort_keys=True) + "\n")


if __name__ == "__main__":
    (HERE / sys.argv[2]).mkdir()
    record(sys.argv[1], HERE / sys.argv[2])
