def of_player(person):
    person.send("/pairing", {"difficulty": "hard"})
