"""Seeds the site's codes, puzzles, bots and guest names, so that no test depends on luck."""

from functools import cache
from random import Random
from types import SimpleNamespace

from common import browsers
from games.engine import rules
from games.puzzles import sources
from social.races import bots


def draw_from(current_seed):
    """From now on, the site's random choices follow from what `current_seed()` returns."""
    seeded = cache(Random)

    def generator(purpose):
        return seeded(f"{purpose} {current_seed()}")

    rules.secrets = SimpleNamespace(SystemRandom=lambda: generator("codes"))
    sources.Random = lambda seed=None: Random(seed) if seed else generator("puzzles")
    bots.Random = lambda: generator("bots")
    # A guest's name is worked out from their browser's token and the secret key.
    browsers.secrets = SimpleNamespace(
        token_urlsafe=lambda size: generator("browsers").randbytes(size).hex()
    )
