from accounts.models import Club
from common.jobs import scheduled
from social.clubs import league
from social.game_nights import nights
from social.matches import matches
from social.races import pairing
from social.rooms import upkeep


@scheduled(seconds=30)
def settle_overdue_rooms() -> None:
    upkeep.settle_overdue()


@scheduled(minutes=1)
def settle_play_over_days() -> None:
    upkeep.settle_over_days()
    matches.settle_due()


@scheduled(minutes=30)
def clear_dead_rooms() -> None:
    upkeep.clear_dead_rooms()


@scheduled(minutes=30)
def purge_tickets() -> None:
    pairing.purge()


@scheduled(hours=6)
def forget_unheld_nights() -> None:
    nights.delete_orphaned()


@scheduled(minutes=30)
def store_club_weeks() -> None:
    league.catch_up(Club.objects.all())
