from tests.social.shared_boards.test_over_days import open_board


def give_turn(player, reader):
    """Plays the first row of a new board over days, whose secret is 1234."""
    room = open_board(player, reader, open_to_all=True)
    assert player.guess(room["board"], 1, "5566").status_code == 200
    return room


def choose(person, **changes):
    response = person.send("/notifications", changes, "patch")
    assert response.status_code == 200, response.content
    return response.json()
