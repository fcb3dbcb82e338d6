import pytest

from tests.system.site import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path).prepared()
    yield site
    site.close()
