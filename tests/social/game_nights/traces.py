from tests.social.game_nights.night import Night


def of_player(person):
    night = Night(person, host_plays=True)
    night.guests(1)
    night.begin()
    night.order("close")
