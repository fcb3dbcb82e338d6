from uuid import uuid4

from leaderboards import ratings
from tests.helpers import member


def of_member(person):
    ratings.rate_pair(uuid4(), person.user.pk, member("rated_rival").user.pk, 1)
