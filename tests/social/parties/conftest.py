import pytest

from tests.social.parties.night import Night


@pytest.fixture
def night(owner, set_clock):
    return Night(owner, set_clock)
