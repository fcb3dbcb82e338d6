def of_player(person):
    person.win()
