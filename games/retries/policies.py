from django.utils.translation import gettext_lazy as _

from games.boards import policies
from games.boards.modes import Mode


@policies.register
class RetryPolicy(policies.BoardPolicy):
    mode, label = Mode.RETRY, _("Another try")
