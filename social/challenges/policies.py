from games.boards import policies
from games.boards.models import Board
from games.boards.modes import Mode
from games.boards.policies import BoardPolicy
from social.challenges.models import Challenge


@policies.register
class ChallengePolicy(BoardPolicy):
    mode, label = Mode.CHALLENGE, "Challenge"

    def is_code_in_play(self, board: Board) -> bool:
        challenge = Challenge.objects.filter(attempts__board=board).first()
        if challenge is None:  # Its maker has gone.
            return not board.is_over
        unfinished = challenge.attempts.filter(board__finished_at=None)
        return not challenge.has_expired or unfinished.exists()
