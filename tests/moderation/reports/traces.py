from tests.helpers import member


def of_member(person):
    enemy = member("enemy")
    for one, other in (person, enemy), (enemy, person):
        one.send("/reports", {"username": other.user.username, "reason": "harassment"})
