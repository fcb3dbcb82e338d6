from django.http import HttpRequest
from ninja import Router

from accounts.players import current_player
from common.answers import answers
from games.stats.service import Stats, stats_of

router = Router(tags=["games"])


@router.get("/stats", response=answers(Stats))
def read_stats(request: HttpRequest) -> Stats:
    return stats_of(current_player(request))
