from django.http import HttpRequest
from ninja import Query, Router

from accounts.players import member
from common.answers import answers
from leaderboards.standings.reading import Filters, Standings, standings

router = Router(tags=["leaderboards"])


@router.get("/leaderboards/{kind}", response=answers(Standings))
def read(request: HttpRequest, kind: str, filters: Query[Filters]) -> Standings:
    """`kind` is daily, week, best, form, accuracy, rating or streak."""
    return standings(kind, filters, member(request))
