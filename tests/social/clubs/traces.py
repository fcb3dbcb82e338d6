from accounts.models import Club
from social.clubs.models import WeekLine
from tests.helpers import TODAY, member
from tests.social.clubs.helpers import new_club


def of_member(person):
    club = Club.objects.get(pk=new_club(member("founder"), person)["id"])
    club.removed.add(person.user)
    WeekLine.objects.create(club=club, monday=TODAY, user=person.user, guesses=40)
