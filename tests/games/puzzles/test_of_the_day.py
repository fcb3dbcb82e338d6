from datetime import timedelta

from games.puzzles import sources
from tests.helpers import ist


def test_no_puzzle_of_the_day_comes_again_within_a_year(owner, set_clock, settings):
    settings.RATE_LIMITS = False  # The year passes in seconds.
    lines = set()
    for day in range(366):
        set_clock(ist(12, 12) + timedelta(days=day))
        lines.add(sources.of_the_day(owner.user.player).line)
    assert len(lines) == 366


def test_a_new_key_leaves_the_days_puzzle_as_it_was(owner, outsider, settings):
    first = sources.of_the_day(owner.user.player)
    settings.SECRET_KEY = "another"
    assert sources.of_the_day(outsider.user.player).spec == first.spec
