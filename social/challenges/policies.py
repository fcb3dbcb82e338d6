from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.boards import policies
from games.boards.models import Board
from games.boards.modes import Mode
from games.boards.policies import BoardPolicy
from social.challenges import service as challenges
from social.challenges.models import Challenge


@policies.register
class ChallengePolicy(BoardPolicy):
    mode, label = Mode.CHALLENGE, _("Challenge")

    def is_code_in_play(self, board: Board) -> bool:
        challenge = Challenge.objects.filter(attempts__board=board).first()
        if challenge is None:  # Its maker has gone.
            return not board.is_over
        unfinished = challenge.attempts.filter(board__finished_at=None)
        return not challenge.has_expired or unfinished.exists()

    def changed(self, board: Board, now: datetime) -> None:
        if board.is_over:
            # Afterwards, because the maker's lock would come after the board's, out of order.
            transaction.on_commit(lambda: challenges.tell_maker(board.pk), robust=True)
