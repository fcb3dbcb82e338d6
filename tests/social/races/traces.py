from social.races.models import BeatenBot
from social.rooms.models import Seat
from tests.helpers import Person, start_race


def of_player(person):
    rival = Person()
    room = start_race(person, rival)
    for racer in person, rival:
        racer.act(room, "leave")
    BeatenBot.objects.create(player=Seat.objects.filter(room=room["id"]).first().player, bot=1)
