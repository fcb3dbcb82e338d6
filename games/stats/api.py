from django.http import HttpRequest
from ninja import Router

from accounts.players import current_player
from common.answers import answers
from games.stats.service import RatingOut, Stats, stats_of

router = Router(tags=["games"])


@router.get("/stats", response=answers(Stats))
def read_stats(request: HttpRequest) -> Stats:
    stats = stats_of(current_player(request))
    # The leaderboards keep it, and hang it on the member.
    if (rating := getattr(request.user, "rating", None)) and rating.races:
        stats.rating = RatingOut(
            value=round(rating.value), races=rating.races, provisional=rating.provisional
        )
    return stats
