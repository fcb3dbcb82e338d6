from tests.helpers import member


def of_player(person):
    host = member("waiting")
    room = host.send("/rooms", {"kind": "coop", "open_to_all": True, "pace": "days"}).json()
    person.act(room, "join")
    person.play_in(room, "1111")
