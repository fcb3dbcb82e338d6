from games.boards.models import Guess
from tests.helpers import Server
from tests.social.game_nights.night import Night
from tests.system.site import Visitor


def test_the_screen_hears_every_clue_and_a_phone_only_who_is_done(listen, night):
    guesser, bystander = night.guests(2)
    night.begin()
    screen, phone = listen(night.host, night.room), listen(bystander, night.room)
    guesser.see(night.room)
    phone.room_where(lambda room: all(each["online"] for each in room["players"]))
    for count, code in enumerate(["1122", "3344", "1234"], start=1):
        guesser.play_in(night.room, code)
        screen.room_where(lambda room, count=count: len(room["players"][1]["clues"]) == count)
    assert phone.next("room")["room"]["players"][1]["progress"] == "solved"
    phone.say(type="reaction", emoji="👍")
    assert phone.next("error")["error"] == "not_allowed"
    assert not any('"1234"' in frame for frame in screen.frames + phone.frames)


def test_killing_the_server_in_mid_round_loses_no_row_and_the_clock_needs_no_worker(
    transactional_db, owner, set_clock, clock_file, listen
):
    night = Night(owner, set_clock, minutes=1)
    with Server(clock_file) as doomed:
        players = [Visitor(doomed.url) for _ in range(2)]
        path = f"/rooms/{night.room['id']}"
        for player in players:
            player.call(f"{path}/join")
        night.begin()
        boards = [player.get(f"/api{path}").json()["board"]["id"] for player in players]
        for player, board in zip(players, boards, strict=True):
            player.call(f"/boards/{board}/guesses", turn=1, code="1122")
    with Server(clock_file, doomed.port) as restarted:
        for turn, code in (1, "1122"), (2, "1234"):  # The first as if its answer had been lost.
            players[0].call(f"/boards/{boards[0]}/guesses", turn=turn, code=code)
        screen = listen(owner, night.room, via=restarted)
        screen.next("room")
        night.wait(60)
        ended = screen.room_where(lambda room: room["party"]["stage"] == "between")
    assert [each["score"] for each in ended["standings"]] == [2, 11]
    assert Guess.objects.count() == 3
