from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player, User
from leaderboards.standings import service as computing
from leaderboards.standings.models import Change


@holdings.register
class Places(holdings.Holding):
    stage = holdings.Stage.STANDINGS
    on_erasure = dict.fromkeys(
        ["leaderboards.Entry.user", "leaderboards.Change.user"], Fate.DELETED
    )

    def merge(self, guest: Player, member: Player) -> None:
        Change.objects.create(cause=Change.Cause.RECOUNT, user=member.user)

    def erase(self, player: Player) -> None:
        """Those below move up, which deleting the entries would not do."""
        if player.user:
            User.objects.filter(pk=player.user.pk).update(on_leaderboards=False)
            computing.place_again(player.user)
            Change.objects.create(cause=Change.Cause.RECOUNT)
