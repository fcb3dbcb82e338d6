from tests.helpers import Person


def of_player(person):
    rival = Person()
    rival.attempt(person.challenge())
    person.attempt(rival.challenge())
