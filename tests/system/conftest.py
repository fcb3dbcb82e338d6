import pytest

from config.local.supervisor import Supervisor
from tests.system.site import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    if site.process and site.process.poll() is None:
        site.stop()
    with Supervisor(site.home):
        pass  # Entering it ends anything that a failed test left behind.
