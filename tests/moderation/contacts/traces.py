from accounts.models import Player
from games import days
from moderation.models import Contact
from tests.helpers import member


def of_player(person):
    other = member("waver").user.player
    own = Player.objects.get(boards=person.open()["id"])
    for sender, receiver in (own, other), (other, own):
        Contact.objects.create(
            sender=sender, receiver=receiver, day=days.today(), kind="reaction", what="👏"
        )
