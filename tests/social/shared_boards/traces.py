from tests.helpers import befriend, member, share_board


def of_member(person):
    host = member("sharing")
    befriend(host, person)
    person.play_in(share_board(host, person), "1122")
