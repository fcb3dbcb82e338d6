def of_player(person):
    person.send(f"/puzzles/{person.send('/puzzles').json()['id']}/hint")
    person.send("/rushes")
