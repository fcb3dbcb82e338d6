import pytest

from tests.social.game_nights.night import Night


@pytest.fixture
def night(owner, set_clock):
    return Night(owner, set_clock)
