import pytest

from tests.helpers import ist
from tests.social.pairing.quick_race import pair


@pytest.fixture
def race(owner, outsider, set_clock):
    """A quick race that both players have open, four seconds after noon."""
    room = pair(owner, outsider)
    set_clock(ist(12, 12, 0, 4))
    for racer in owner, outsider:
        racer.see(room)
    return room
