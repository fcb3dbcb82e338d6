from games.boards.models import Board
from social.classes.models import Assignment, Card
from tests.helpers import TODAY, member
from tests.social.clubs.helpers import new_club


def of_member(person):
    Card.objects.create(user=person.user, code="BBBBBBBBBB", pictures="123")
    club = new_club(member("teacher"), kind="class")
    work = Assignment.objects.create(club_id=club["id"], kind="code", due=TODAY)
    board = Board.objects.get(pk=person.win()["id"])
    work.tries.create(pupil=person.user, board=board)
