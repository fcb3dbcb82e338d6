def of_player(person):
    person.send("/notifications", {"switches": {"daily": True}}, "patch")
