from tests.helpers import befriend, member


def of_member(person):
    rival = member("matching")
    befriend(rival, person)
    person.send("/matches", {"username": "matching"})
    rival.send("/matches", {"username": person.user.username})
