from tests.helpers import Person, befriend, member


def of_player(person):
    rival = Person()
    rival.attempt(person.challenge())
    person.attempt(rival.challenge())


def of_member(person):
    maker = member("sending")
    befriend(maker, person)
    maker.send("/challenges", {"code": "1122", "to": person.user.username})
