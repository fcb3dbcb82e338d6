from tests.helpers import befriend, member, share_board


def of_member(person):
    host = member("sharing")
    befriend(host, person)
    person.play_in(share_board(host, person), "1122")


def of_player(person):
    host = member("opening")
    room = host.send("/rooms", {"kind": "coop", "open_to_all": True}).json()
    person.act(room, "join")
    host.give_up(host.play_in(room, "1111"))
