from leaderboards.tables import computing


def of_member(person):
    person.win()
    computing.rebuild_all()
