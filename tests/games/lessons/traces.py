def of_player(person):
    person.send("/lessons/dots", method="put")
