"""Django looks for an app's models here. Each is defined in its feature's folder."""

from social.challenges.models import Attempt, Challenge
from social.game_nights.models import Line, Night, Party, PartyEntry, PartyRound
from social.matches.models import Leg, Match
from social.races.models import BeatenBot, Matchup, RaceRecord, Ticket
from social.rooms.models import Invitation, Room, Seat, short_code
from social.shared_boards.models import Sitting, Teamwork

__all__ = [
    "Attempt",
    "BeatenBot",
    "Challenge",
    "Invitation",
    "Leg",
    "Line",
    "Match",
    "Matchup",
    "Night",
    "Party",
    "PartyEntry",
    "PartyRound",
    "RaceRecord",
    "Room",
    "Seat",
    "Sitting",
    "Teamwork",
    "Ticket",
    "short_code",  # A released migration looks for it here.
]
