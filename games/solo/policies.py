from games.boards import policies
from games.boards.modes import Mode


@policies.register
class UnlimitedPolicy(policies.BoardPolicy):
    mode, label = Mode.UNLIMITED, "Unlimited"
