from tests.helpers import Person, start_race


def of_player(person):
    rival = Person()
    room = start_race(person, rival)
    for racer in person, rival:
        racer.act(room, "leave")
