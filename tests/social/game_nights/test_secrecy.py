"""Until a round ends, nothing that is sent may depend on its code beyond the clues."""

import re

import pytest
from django.db import transaction

from games.boards.models import Board
from games.review import reviews
from social.game_nights.models import PartyRound
from tests.helpers import member

RANDOM = re.compile(r'(csrfmiddlewaretoken" value=)"\w+"')


def everything_for(person, night, boards):
    paths = [
        *(f"/api/rooms/{night.room['id']}", f"/rooms/{night.room['id']}/"),
        *("/api/stats", "/stats/", "/you/", "/together/", "/accounts/export/", "/players/quitter/"),
        *(f"{night.pages}/{page}" for page in ["screen/", "results/", "results.csv"]),
        *(f"{night.pages}/rounds/1/{page}" for page in ["", "working/"]),
        *(
            path.format(board.pk)
            for board in boards
            for path in [
                "/api/boards/{}",
                "/api/boards/{}/review",
                "/stats/rounds/{}/",
                "/stats/rounds/{}/review/",
            ]
        ),
    ]
    return {path: RANDOM.sub(r"\1", person.get(path).getvalue().decode()) for path in paths}


@pytest.mark.slow
def test_two_codes_with_the_same_clues_look_the_same_to_every_seat(night, moderator):
    quitter, (beaten, playing) = member("quitter"), night.guests(2)
    night.join(quitter)
    night.begin()
    quitter.play_in(night.room, "1155")
    assert night.give_up(quitter)["secret"] is None
    assert beaten.play_in(night.room, *["5555"] * 10)["secret"] is None
    playing.play_in(night.room, "6666")
    boards = list(Board.objects.filter(status="lost"))
    people = [night.host, quitter, beaten, playing]
    for person in people:
        person.see(night.room)  # Being seen changes the room.

    def sent_with(secret):
        with transaction.atomic():
            Board.objects.update(secret=secret)
            PartyRound.objects.update(secret=secret)
            reviews.catch_up()
            sent = [everything_for(person, night, boards) for person in people]
            page = moderator.get(f"/admin/accounts/user/{quitter.user.pk}/change/").text
            transaction.set_rollback(True)
        return sent, RANDOM.sub(r"\1", page)

    assert sent_with("1234") == sent_with("1443")
    lost = quitter.see(night.room)["board"]
    assert lost["id"] not in quitter.get("/stats/").text
    night.order("end-round")
    people[:] = [quitter]
    assert sent_with("1234") != sent_with("1443")
    assert lost["id"] in quitter.get("/stats/").text
    assert quitter.review(lost).status_code == 200


def test_nobody_is_sent_anothers_colours_and_only_the_host_their_clues(night):
    solver, other = night.guests(2)
    night.begin()
    board = solver.play_in(night.room, "6565", "1234")
    for person, clues in (night.host, 2), (other, 0):
        seen = person.see(night.room)
        assert not re.search(r"'(6565|1234)'", str(seen))
        assert (len(seen["players"][1]["clues"]), seen["players"][1]["progress"]) == (
            clues,
            "solved",
        )
        assert person.get(f"/api/boards/{board['id']}").status_code == 404
    night.order("end-round")
    assert (night.host.review(board).status_code, other.review(board).status_code) == (200, 404)
    assert night.host.guess(board, 3, "1111").status_code == 409


def test_closing_the_room_in_mid_round_leaves_no_board_sealed(night, moderator):
    quitter, _ = night.guests(2)
    night.begin()
    board = night.give_up(quitter)
    moderator.post(f"/admin/social/room/act/close-room/?ids={night.room['id']}", {"reason": "Rude"})
    assert quitter.read(f"/boards/{board['id']}")["secret"] == "1234"
    assert "closed by a moderator" in quitter.get(f"/rooms/{night.room['id']}/").text
