from datetime import timedelta

import pytest

from games.boards.models import Board, Result
from social.races.models import Matchup
from tests.helpers import ist

START = ist(12, 12, 0, 3)


class BotRace:
    """The secret is 1234, and the bot makes a move every ten seconds."""

    def __init__(self, person, set_clock, *moves):
        self.person, self.set_clock = person, set_clock
        self.room = person.send("/rooms", {"kind": "race", "bot": 3}).json()
        Board.objects.filter(rooms=self.room["id"]).update(secret="1234")
        Matchup.objects.update(bots_moves=[[code, 10 * n] for n, code in enumerate(moves, 1)])

    def at(self, second, *codes):
        self.set_clock(START + timedelta(seconds=second))
        if codes:
            self.person.play_in(self.room, *codes)
        return self.person.see(self.room)

    def sides(self):
        return self.person.get(f"/race/{self.room['id']}/sides/").text


def test_a_race_against_a_bot_starts_at_once_with_the_same_secret(guest):
    room = guest.send("/rooms", {"kind": "race", "difficulty": "hard", "bot": 5}).json()
    assert (room["status"], room["rated"]) == ("playing", False)
    assert [(each["bot"], each["name"]) for each in room["players"]][1] == (5, "Owl bot")
    assert room["players"][0]["bot"] is None
    (secret,) = set(Board.objects.values_list("secret", flat=True))
    assert Matchup.objects.get().bots_moves[-1][0] == secret
    assert secret not in guest.get(f"/rooms/{room['id']}/").text.partition('id="state"')[2]
    assert guest.get(f"/api/boards/{Matchup.objects.get().bots_board_id}").status_code == 404


@pytest.mark.parametrize("bot", [0, 6, "owl"])
def test_there_are_five_bots(guest, bot):
    assert guest.send("/rooms", {"kind": "race", "bot": bot}).status_code == 422


def test_its_clues_come_when_they_are_due_and_its_colours_only_at_the_end(
    guest, outsider, set_clock
):
    race = BotRace(guest, set_clock, "6666", "1122", "1234")
    assert outsider.act(race.room, "join").status_code == 409
    seen = [race.at(second) for second in (9, 10, 25)]
    assert [len(room["players"][1]["clues"]) for room in seen] == [0, 1, 2]
    assert seen[0]["version"] < seen[1]["version"]
    assert seen[2]["due_at"] == "2031-03-12T06:30:33Z"
    assert race.at(31)["outcome"] is None
    assert "orange" not in race.sides()
    assert race.at(40, "5555", "1234")["outcome"] == "won"
    assert "orange, orange" in race.sides()
    assert "equally good" in race.sides()
    assert guest.get("/race/").context["beaten"] == {3}
    assert Result.objects.get().ranked is False


def test_it_is_decided_as_soon_as_its_rival_has_finished_and_it_can_still_win(owner, set_clock):
    race = BotRace(owner, set_clock, "1122", "1234")
    room = race.at(1, "5555", "6666", "1234")
    assert (room["outcome"], room["reason"], room["rating"]) == ("lost", "fewer_guesses", None)
    assert "Fox bot</bdi> made the better guesses" in race.sides()
    assert owner.read("/stats")["rating"] is None
    again = owner.act(race.room, "rematch").json()
    assert (again["status"], again["players"][1]["clues"]) == ("playing", [])


def test_five_minutes_after_it_finishes_time_is_up_even_if_nobody_looked(guest, set_clock):
    race = BotRace(guest, set_clock, "1122", "1234")
    room = race.at(600)
    assert (room["outcome"], room["players"][0]["progress"]) == ("lost", "timed_out")
    assert room["board"]["seconds"] == 320


def test_giving_up_is_a_loss_even_to_a_bot_that_would_have_failed(guest, set_clock):
    race = BotRace(guest, set_clock, *["5555"] * 10)
    guest.give_up(race.at(1, "1122")["board"])
    room = race.at(1)
    assert (room["outcome"], room["reason"], room["walkout"]["how"]) == (
        "lost",
        "forfeit",
        "gave_up",
    )


def test_the_form_leaves_a_lobby_alone_and_a_double_tap_makes_one_race(guest):
    lobby = guest.post("/rooms/", {"kind": "race"}).url
    first, again, other = (guest.post("/rooms/", {"kind": "race", "bot": n}).url for n in (2, 2, 3))
    assert len({lobby, first, other}) == 3
    assert again == first
    assert guest.read(lobby.rstrip("/"))["status"] == "lobby"
