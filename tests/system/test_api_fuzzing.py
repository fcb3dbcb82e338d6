import json
import re
import subprocess
import sys
from pathlib import Path

from tests.helpers import Server, share_board
from tests.social.clubs.helpers import new_class, new_club
from tests.social.game_nights.night import Night

TOKEN = "a" * 32


def test_schemathesis_finds_no_server_error(server, clock_file, owner, friend, tmp_path):
    """Fuzzes the API as a member, with the ids of real boards and rooms among the random ones."""
    room = share_board(friend, owner)
    won = owner.win()
    in_play = owner.play(owner.open(secret="1234"), "5555")
    night = Night(owner)
    night.join(friend)
    school, _pupils = new_class(owner, "Asha")
    slow = owner.send("/rooms", {"kind": "coop", "pace": "days"}).json()
    real = {
        "club_id": [new_club(friend, owner)["id"], school["id"]],
        "match_id": [friend.send("/matches", {"username": "owner"}).json()["id"]],
        "board_id": [won["id"], in_play["id"], owner.see(room)["board"]["id"]],
        "room_id": [room["id"], owner.host()["id"], night.room["id"], slow["id"]],
        "puzzle_id": [owner.send("/puzzles", {"grade": 3}).json()["id"]],
        "rush_id": [owner.send("/rushes").json()["id"]],
        "challenge_id": [owner.challenge()["id"], friend.challenge()["id"]],
        "username": ["friend", "owner"],
    }
    open_things = [f"/boards/{in_play['id']}", *(f"/rooms/{each}" for each in real["room_id"])]
    before = [owner.read(path)["status"] for path in open_things]
    config = ["[parameters]"]
    config += [f'"path.{name}" = {{dictionary = "{name}", probability = 0.8}}' for name in real]
    config += [f"[dictionaries.{name}]\nvalues = {json.dumps(real[name])}" for name in real]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))

    cookie = f"sessionid={owner.cookies['sessionid'].value}; csrftoken={TOKEN}"
    with Server(clock_file, CODEBREAKER_RATE_LIMITS="off") as own:
        run = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                f"{own.url}/api/openapi.json",
                *("--checks=not_a_server_error", "--seed=8", "--max-examples=8", "--no-color"),
                "--phases=examples,coverage,fuzzing",
                "--generation-database=none",
                *(f"--header=Cookie: {cookie}", f"--header=X-CSRFToken: {TOKEN}"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"(\d+) generated", run.stdout)[1]) > 1000
    # A changed status shows that the fuzzer reached the real boards and rooms.
    assert [owner.get(f"/api{path}").json().get("status") for path in open_things] != before
