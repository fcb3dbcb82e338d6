from tests.helpers import befriend, member


def of_member(person):
    friend = member("inviting")
    befriend(friend, person)
    for host, other in (friend, person), (person, friend):
        host.act(host.host(), "invitations", {"username": other.user.username})
