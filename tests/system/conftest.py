import pytest

from tests.system.site import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path).reuse_static_files()
    yield site
    site.close()
