"""What made-up players do on a release, so that it stores every kind of data."""

import hashlib

from cryptography.hazmat.primitives.asymmetric import ec

from tests.accounts.mfa.gadgets import App, Passkey
from tests.helpers import PASSWORD, ist
from tests.system.site import Visitor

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


class Browser(Visitor):
    """A real HTTP client with the test client's methods, for the passkey and provider helpers."""

    def __init__(self, site):
        # A passkey needs a host name, not an IP address.
        self.origin = f"http://localhost:{site.port}"
        super().__init__(self.origin)

    def get(self, path, follow=False, **options):
        return super().get(path, follow_redirects=follow, **options)

    def post(self, path, form=None, follow=False, **options):
        if form is not None:
            options["data"] = form | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        return super().post(path, follow_redirects=follow, **options)

    def sign_in_through_provider(self):
        there = self.post("/accounts/provider/", {}).headers["Refresh"].removeprefix("0; url=")
        return self.get(there, follow=True)

    def call_with(self, method, path, **body):
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        return self.request(method, f"/api{path}", json=body, headers=headers).raise_for_status()


class KeptPasskey(Passkey):
    """A passkey that can be saved in a release's record and loaded from it."""

    def __init__(self, browser, saved=None):
        self.origin = browser.origin
        if saved is None:
            super().__init__(browser)
        else:
            self.key = ec.derive_private_key(int(saved["key"], 16), ec.SECP256R1())
            self.id, self.handle = bytes.fromhex(saved["id"]), saved["handle"]
            self.site = hashlib.sha256(b"localhost")

    def saved(self):
        key = hex(self.key.private_numbers().private_value)
        return {"key": key, "id": self.id.hex(), "handle": self.handle}


class Story:
    def __init__(self, site):
        self.site = site
        self.people, self.paths, self.rooms, self.ways_in = {}, {}, {}, {}

    def person(self, name, *, member=True):
        visitor = self.people[name] = Browser(self.site)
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
        self.study()
        self.race_strangers_and_bots()
        self.hold_game_nights()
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
        self.add_ways_in()
        self.moderate()
        site.manage("shell", "--command", JOBS)
        self.leave_things_open()
        site.set_clock(ist(12, 12, 2))
        return shared

    def study(self):
        ravi = self.person("ravi")
        ravi.call_with("PATCH", "/settings", language="hi", placing="pick", sound=True)
        for slug in "dots", "blanks":
            ravi.call_with("PUT", f"/lessons/{slug}")
        for kind in "ladder", "daily":
            self.solve_puzzle("ravi", ravi.call("/puzzles", kind=kind))
        hinted = ravi.call("/puzzles")["id"]
        ravi.call(f"/puzzles/{hinted}/hint")
        rush = ravi.call("/rushes")
        self.solve_puzzle("ravi", rush["puzzle"])
        custom = ravi.call("/boards", mode="unlimited", difficulty="custom", pegs=3, colours=6)
        self.play("ravi", custom, misses=2, win=True)
        helped = ravi.call("/boards", mode="unlimited")
        ravi.call(f"/boards/{helped['id']}/hint")
        self.play("ravi", helped, misses=3, win=True)
        self.play("ravi", ravi.call(f"/boards/{helped['id']}/retry", turn=2), misses=0, win=True)
        self.paths["ravi"] += [
            "/api/lessons",
            f"/api/puzzles/{hinted}",
            f"/api/rushes/{rush['id']}",
        ]

    def solve_puzzle(self, name, puzzle):
        ((secret,),) = self.site.query(
            "SELECT secret FROM games_puzzle WHERE id = %s", puzzle["id"]
        )
        self.people[name].call(f"/puzzles/{puzzle['id']}/answers", code=secret)
        self.paths[name].append(f"/api/puzzles/{puzzle['id']}")

    def race_strangers_and_bots(self):
        ravi, mina = self.people["ravi"], self.person("mina")
        for minute in 0, 10:
            self.site.set_clock(ist(12, 8, minute))
            ravi.call("/pairing")
            room = mina.call("/pairing")["room"]["id"]
            self.site.set_clock(ist(12, 8, minute, 5))
            self.play("ravi", self.board_in(room, "ravi"), misses=1, win=True)
            self.play("mina", self.board_in(room, "mina"), misses=2, win=True)
        self.paths["mina"] += [f"/api/rooms/{room}", "/players/ravi/"]
        self.site.set_clock(ist(12, 8, 20))
        against_bot = ravi.call("/rooms", kind="race", bot=1)
        self.site.set_clock(ist(12, 8, 20, 4))
        self.play("ravi", against_bot["board"], misses=0, win=True)
        ravi.call(f"/rooms/{against_bot['id']}/leave")

    def open_game_night(self, label, host, *pupils, **options):
        room = self.rooms[label] = self.people[host].call("/rooms", kind="party", **options)["id"]
        for name in pupils:
            self.people[name].call(f"/rooms/{room}/join")
        self.people[host].call(f"/rooms/{room}/start")
        for name in host, *pupils:
            self.paths[name].append(f"/api/rooms/{room}")
        self.paths[host] += [f"/game-night/{room}/{page}" for page in ("results/", "results.csv")]
        return room

    def hold_game_nights(self):
        """Plays two: one is closed, with a latecomer and a removal, and one has just finished."""
        teacher, pupils = self.person("teacher"), ["first pupil", "second pupil", "third pupil"]
        for name in pupils:
            self.person(name, member=False)
        self.site.set_clock(ist(12, 9))
        room = self.open_game_night("closed night", "teacher", *pupils, host_plays=False)
        self.site.set_clock(ist(12, 9, 1))
        for misses, name in enumerate(pupils):
            self.play(name, self.board_in(room, name), misses=misses, win=True)
        teacher.call(f"/rooms/{room}/next")
        seats = self.people["mina"].call(f"/rooms/{room}/join")["players"]
        teacher.call_with("DELETE", f"/rooms/{room}/seats/{seats[3]['seat']}")
        self.site.set_clock(ist(12, 9, 2))
        self.play("mina", self.board_in(room, "mina"), misses=1, win=True)
        for act in "end-round", "finish", "close":
            teacher.call(f"/rooms/{room}/{act}")
        self.paths["teacher"].append(f"/game-night/{room}/rounds/2/")

        room = self.open_game_night("night that is over", "ravi", "mina", rounds=1)
        self.site.set_clock(ist(12, 9, 3))
        for misses, name in enumerate(["mina", "ravi"]):
            self.play(name, self.board_in(room, name), misses=misses, win=True)

        ravi = self.people["ravi"]
        room = ravi.call("/rooms", kind="coop", open_to_all=True)["id"]
        self.people["mina"].call(f"/rooms/{room}/join")
        self.play("ravi", self.board_in(room, "ravi"), misses=1, win=False)
        self.play("mina", self.board_in(room, "mina"), misses=0, win=True)

    def leave_things_open(self):
        """Leaves a shared board, a game night and a wait for a quick race unfinished."""
        self.site.set_clock(ist(12, 12, 1, 30))
        pupils = ["first pupil", "second pupil"]
        room = self.open_game_night("night in play", "teacher", *pupils, host_plays=False, rounds=1)
        self.site.set_clock(ist(12, 12, 1, 40))
        self.play("first pupil", self.board_in(room, "first pupil"), misses=1, win=True)
        self.play("second pupil", self.board_in(room, "second pupil"), misses=1, win=False)
        self.people["teacher"].call_with("PATCH", f"/rooms/{room}/party", locked=True)

        ravi, mina = self.people["ravi"], self.people["mina"]
        room = self.rooms["agreed"] = ravi.call("/rooms", kind="coop", style="agreed")["id"]
        board = ravi.call(f"/rooms/{room}/rematch")["board"]["id"]
        self.board_in(room, "mina")
        mina.call_with("PATCH", f"/rooms/{room}/notepad", board=board, marks={"1:6": "no"})
        mina.call(f"/rooms/{room}/proposal", turn=1, code="1122")
        self.paths["ravi"].append(f"/api/rooms/{room}")
        self.people["third pupil"].call("/pairing", difficulty="hard")

    def add_ways_in(self):
        """Sets up a passkey, an authenticator app with recovery codes, and OpenID Connect."""
        careful = self.person("careful")
        passkey = KeptPasskey(careful)
        app = App(careful)
        self.ways_in = {
            "passkey": passkey.saved(),
            "app": app.key,
            "recovery_codes": app.recovery_codes,
        }
        linked = self.person("linked", member=False)
        linked.sign_in_through_provider()
        assert linked.post("/accounts/provider/name/", {"username": "linked"}).status_code == 302

    def moderate(self):
        create = ["createsuperuser", "--no-input", "--username=keeper", "--email="]
        self.site.manage(*create, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        keeper = self.person("keeper", member=False)
        keeper.sign_in("keeper")
        ids = dict(self.site.query("SELECT username, id FROM accounts_user"))
        for act, name in ("bar-from-leaderboards", "chet"), ("appoint-as-moderator", "bela"):
            keeper.submit(f"/admin/accounts/user/act/{act}/?ids={ids[name]}", reason=f"To {act}")
        ((race,),) = self.site.query("SELECT min(id) FROM leaderboards_ratedrace")
        keeper.submit(f"/admin/leaderboards/ratedrace/act/void/?ids={race}", reason="To void")
        suspended = self.person("suspended")
        ((pk,),) = self.site.query("SELECT id FROM accounts_user WHERE username = 'suspended'")
        keeper.submit(f"/admin/accounts/user/act/suspend/?ids={pk}", reason="To suspend", days=7)
        suspended.submit("/accounts/appeal/", plea="sorry")
        term = {"starts_at": "2031-03-13T00:00", "ends_at": "2031-03-14T00:00"}
        keeper.submit(
            "/admin/moderation/announcement/add/",
            **{"text_en-gb": "Hello", "text_hi": "नमस्ते"},
            **term,
        )
        lists = ["accounts/user", "accounts/moderationentry", "games/result", "social/report"]
        for name in "keeper", "bela", "asha":
            self.paths[name] += ["/admin/", "/admin/social/room/"]
            self.paths[name] += [
                f"/admin/{each}/{end}" for each in lists for end in ("", "1/change/")
            ]
