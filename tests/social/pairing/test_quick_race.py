from uuid import uuid4

import pytest

from games.boards.models import Board
from leaderboards.models import RatedRace, Rating
from moderation.actions import members
from social.races import pairing
from social.races.models import Ticket
from social.races.pairing import Seeker, rivals_for
from social.rooms.models import Room
from tests.helpers import at_once, interleaved, ist
from tests.social.pairing.quick_race import ask, rating_of


def status(person):
    return person.read("/pairing")["status"]


def test_the_nearest_rating_comes_first_and_the_reach_widens_with_time():
    near, far, farthest = (Seeker(uuid4(), rating, 0) for rating in (1100, 700, 1900))
    seeker = Seeker(uuid4(), 1000, 0)
    assert rivals_for(seeker, [farthest, far, seeker, near]) == [near]
    assert rivals_for(seeker._replace(waited=3), [farthest, far, near]) == [near, far]
    assert len(rivals_for(seeker, [farthest._replace(waited=15)])) == 1


def test_two_who_wait_for_one_difficulty_get_one_started_race(owner, guest, outsider):
    assert status(guest) == "idle"
    assert ask(owner) == ask(owner) | {"status": "waiting", "room": None, "others": 0}
    assert ask(outsider, "hard")["status"] == "waiting"
    room = ask(guest)["room"]
    assert (room["status"], room["paired"], room["rated"]) == ("playing", True, False)
    for answer in (
        owner.read("/pairing"),
        ask(owner, "hard"),
        owner.send("/pairing", method="delete").json(),
    ):
        assert (answer["status"], answer["room"]["id"]) == ("paired", room["id"])
    owner.act(room, "leave")
    assert (status(owner), status(guest), Room.objects.count()) == ("idle", "idle", 1)


@pytest.mark.parametrize("how", ["cancels", "hides the page", "falls silent", "is barred"])
def test_a_player_who_has_gone_is_not_paired(owner, outsider, moderator, set_clock, how):
    ask(owner)
    if how == "falls silent":
        set_clock(ist(12, 12, 0, 6))
    elif how == "is barred":
        members.set_social_bar(moderator.user, owner.user, "Rude", barred=True)
    else:
        owner.delete(f"/api/pairing?keep_place={how == 'hides the page'}")
    assert ask(outsider)["status"] == "waiting"
    assert status(owner) == ("idle" if how in ("cancels", "is barred") else "paired")


def test_nobody_is_paired_across_a_block(owner, blocked):
    assert [ask(each)["others"] for each in (owner, blocked, owner)] == [0, 0, 0]
    assert not Room.objects.exists()


def test_a_block_that_crosses_a_pairing_parts_the_two(transactional_db, owner, outsider):
    ask(owner)
    *_, waited = interleaved(
        lambda: ask(outsider),
        lambda: owner.send("/blocks", {"username": "outsider"}),
        after='INSERT INTO "social_room"',
    )
    assert waited
    assert (Room.objects.get().matchup.reason, Room.objects.get().seats.taken().count()) == (
        "void",
        1,
    )


def test_after_8_seconds_the_nearest_bot_is_offered_and_that_race_is_rated(owner, set_clock):
    Rating.objects.create(user=owner.user, value=1230, races=1)
    assert ask(owner)["bot"] is None
    assert owner.send("/pairing/bot").json()["error"] == "no_offer"
    set_clock(ist(12, 12, 0, 8))
    assert owner.read("/pairing")["bot"] == 4
    room = owner.send("/pairing/bot").json()["room"]
    assert owner.send("/pairing/bot").json()["room"]["id"] == room["id"]
    assert (room["rated"], room["players"][1]["bot"]) == (True, 4)
    set_clock(ist(12, 12, 0, 12))
    Board.objects.update(secret="1234")
    owner.play_in(room, "5555")
    owner.act(room, "leave")
    assert rating_of(owner) < 1230


def test_a_decided_race_moves_each_rating_once_and_its_rematch_none(race, owner, outsider):
    board = owner.play_in(race, "1234")
    owner.guess(board, 1, "1234")
    outsider.play_in(race, "5555", "1234")
    won, lost = owner.see(race)["rating"], outsider.see(race)["rating"]
    assert won == {"before": 1000, "after": rating_of(owner), "provisional": True}
    assert won["after"] - 1000 == 1000 - lost["after"] > 0
    outsider.act(race, "rematch")
    assert owner.act(race, "rematch").json()["rated"] is False
    outsider.act(race, "leave")
    assert RatedRace.objects.count() == 2


def test_a_double_tap_holds_one_ticket_and_old_tickets_go(transactional_db, owner, set_clock):
    at_once(*[lambda: ask(owner)] * 3)
    assert Ticket.objects.count() == 1
    set_clock(ist(12, 13))
    pairing.purge()
    assert not Ticket.objects.exists()
