import pytest

from social.challenges.models import Challenge
from social.rooms.models import Room, Seat


def join(person, typed):
    return person.post("/join/", {"code": typed})


@pytest.mark.parametrize(
    "typed",
    [
        "BC23DF",
        " bc2 3df ",
        "bc2-3df.",
        "BC२३DF",
        "Come! https://example.com/join/bc23df/",
        "{link}",
        "Race me at {link}.",
    ],
)
def test_a_rooms_code_or_link_takes_a_seat_however_it_is_typed(owner, guest, typed):
    room = owner.host()
    Room.objects.update(code="BC23DF")
    address = f"/rooms/{room['id']}/"
    assert join(guest, typed.format(link=f"https://example.com{address}")).url == address
    assert len(guest.see(room)["players"]) == 2


def test_a_short_link_leads_to_the_door_and_takes_no_seat(owner, guest):
    room = owner.host()
    assert guest.get(f"/join/{room['code'].lower()}/").url == f"/rooms/{room['id']}/"
    assert Seat.objects.count() == 1


def test_it_takes_a_challenges_code_or_link_and_a_personal_link(owner, guest):
    challenge = owner.challenge()
    for typed in challenge["join_code"].lower(), f"https://example.com{challenge['url']}":
        assert join(guest, typed).url == challenge["url"]
    assert join(guest, "Add me: https://example.com/players/owner/.").url == "/players/owner/"
    assert challenge["join_code"] in owner.get(challenge["url"]).text
    assert Challenge.objects.get().attempts.count() == 0


@pytest.mark.parametrize("typed", ["", "BBBBBB", "a\0b", "?" * 300])
def test_an_unknown_code_says_so_and_stays_in_the_box(guest, typed):
    answer = join(guest, typed)
    assert answer.status_code == 404
    assert "Nothing has that code or link" in answer.text
    assert f'value="{typed}"' in answer.text
