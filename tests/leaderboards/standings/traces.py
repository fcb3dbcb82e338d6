from leaderboards.standings import service as standings


def of_member(person):
    person.win()
    standings.rebuild_all()
