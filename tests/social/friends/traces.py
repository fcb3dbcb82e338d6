from tests.helpers import befriend, member


def of_member(person):
    befriend(member("asker"), person)
    befriend(person, member("asked"))
    person.send("/blocks", {"username": member("rude").user.username})
    member("wary").send("/blocks", {"username": person.user.username})
