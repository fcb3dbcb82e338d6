from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from common.batches import in_batches
from games.boards import clashes
from games.boards.clashes import Clash
from games.boards.models import Board
from social.challenges import service as challenges
from social.challenges.models import Attempt, Challenge


@holdings.register
class Challenges(holdings.Holding):
    stage = holdings.Stage.BOARDS_OF_FEATURES
    on_erasure = {"social.Challenge.maker": Fate.ANONYMISED, "social.Attempt.player": Fate.DELETED}

    def has_any(self, guest: Player) -> bool:
        return guest.challenges.exists()

    def foretell_merge(self, guest: Player, member: Player) -> Iterator[str]:
        if any(clash.loser.rows for clash in _clashes(guest, member)):
            yield _(
                "Where you tried one challenge in both, both tries stay and its maker sees one."
            )
        losers = _losers(guest, member)
        cut_short = {board.player_id for board in losers if board.rows and not board.is_over}
        if guest.pk in cut_short:
            yield _("A challenge that you began as a guest can no longer be played.")
        if member.pk in cut_short:
            yield _("A challenge that you began in your account can no longer be played.")

    def merge(self, guest: Player, member: Player) -> None:
        guest.challenges.update(maker=member)
        both = Attempt.objects.filter(player__in=[guest, member])
        clashes.lock(Board.objects.filter(attempt__in=both))
        for board in _losers(guest, member):
            both.filter(board=board).delete()
            clashes.set_aside(board)
        guest.attempts.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        made = in_batches(player.challenges.all(), "created_at")
        return {"challenges": (challenges.describe(each, player).model_dump() for each in made)}

    def erase(self, player: Player) -> None:
        """A challenge outlives its maker for as long as somebody has an attempt at it."""
        # Of two who leave at once, the second must see that the first has gone.
        theirs = player.challenges.values("pk").union(player.attempts.values("challenge"))
        list(Challenge.objects.filter(pk__in=theirs).select_for_update(no_key=True).order_by("pk"))
        player.attempts.all().delete()
        # Now, since a purge deletes its guests only after it has erased them all.
        player.challenges.update(maker=None)
        Challenge.objects.filter(maker=None, attempts=None).delete()


def _losers(guest: Player, member: Player) -> set[Board]:
    """One attempt at each challenge counts, and none at their own code."""
    both = [guest, member]
    at_own_code = Board.objects.filter(attempt__player__in=both, attempt__challenge__maker__in=both)
    return {*at_own_code, *(clash.loser for clash in _clashes(guest, member))}


def _clashes(guest: Player, member: Player) -> list[Clash]:
    twice = guest.attempts.filter(challenge__attempts__player=member).select_related("board")
    return [
        Clash(accounts=member.attempts.get(challenge=each.challenge_id).board, guests=each.board)
        for each in twice
    ]
