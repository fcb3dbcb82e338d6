from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from leaderboards.ratings.service import value_of
from social.pairing.models import Ticket


@holdings.register
class Tickets(holdings.Holding):
    stage = holdings.Stage.ROOMS
    on_erasure = {"social.Ticket.player": Fate.DELETED}

    def carry_over(self, guest: Player, member: Player) -> None:
        """The account's own ticket comes first, and a barred member can have none."""
        tickets = Ticket.objects.filter(player=guest)
        if Ticket.objects.filter(player=member).exists() or not (
            member.user and member.user.may_socialise
        ):
            tickets.delete()
        tickets.update(player=member, rating=value_of(member.user_id))

    def merge(self, guest: Player, member: Player) -> None:
        self.carry_over(guest, member)
