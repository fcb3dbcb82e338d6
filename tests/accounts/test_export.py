import json

import pytest

from tests.helpers import PASSWORD, ist, start_race


def test_the_download_holds_the_members_data_and_no_live_secret(owner, friend):
    owner.win()
    owner.play(owner.open(difficulty="hard", secret="645312"), "112233")
    owner.user.notices.create(text="Well played.")
    data = owner.download()
    assert (data["account"]["username"], data["account"]["friends"]) == ("owner", ["friend"])
    assert data["account"]["notices"] == ["Well played."]
    assert {board["secret"] for board in data["rounds"]} == {"1234", None}
    assert "645312" not in str(data)
    assert owner.user.password not in str(data)


def test_someone_who_has_never_played_gets_an_empty_download(guest):
    data = guest.download()
    assert [data[name] for name in ("account", "rounds", "races", "challenges")] == [
        None,
        [],
        [],
        [],
    ]


def test_a_long_download_is_read_and_sent_in_pieces(owner, monkeypatch):
    monkeypatch.setattr("common.database.batches.SIZE", 3)
    monkeypatch.setattr("accounts.export.PIECES_AT_A_TIME", 2)
    played = [owner.win()["id"] for _ in range(8)]  # All at one moment, so only ids order them.
    pieces = list(owner.get("/accounts/export/").streaming_content)
    assert max(piece.count(b'"secret"') for piece in pieces) == 2
    assert [board["id"] for board in json.loads(b"".join(pieces))["rounds"]] == sorted(played)


def test_downloads_are_limited(owner):
    assert [owner.get("/accounts/export/").status_code for _ in range(6)] == [200] * 5 + [429]


@pytest.mark.parametrize("winner_leaves", [False, True])
def test_a_race_stays_in_a_rivals_download(owner, friend, set_clock, winner_leaves):
    room = start_race(owner, friend)
    set_clock(ist(12, 12, 1))
    owner.play_in(room, "1234")
    stays, leaves = (friend, owner) if winner_leaves else (owner, friend)
    leaves.post("/accounts/delete/", {"password": PASSWORD})
    (race,) = stays.download()["races"]
    assert (race["rival"], race["outcome"]) == (
        "a former player",
        "lost" if winner_leaves else "won",
    )
