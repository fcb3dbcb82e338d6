"""Django looks for an app's models here. Each is defined in its feature's folder."""

from social.challenges.models import Attempt, Challenge
from social.classes.models import Assignment, Card, CodeTry, DeviceCode
from social.clubs.models import WeekLine
from social.game_nights.models import Line, Night, Party, PartyEntry, PartyRound
from social.matches.models import Leg, Match
from social.races.models import BeatenBot, Matchup, RaceRecord, Ticket
from social.rooms.models import Invitation, Room, Seat, short_code
from social.shared_boards.models import Sitting, Teamwork

__all__ = [
    "Assignment",
    "Attempt",
    "BeatenBot",
    "Card",
    "Challenge",
    "CodeTry",
    "DeviceCode",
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
    "WeekLine",
    "short_code",  # A released migration looks for it here.
]
