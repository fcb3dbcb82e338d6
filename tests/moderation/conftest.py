import pytest

from accounts.models import User
from tests.helpers import member


@pytest.fixture
def host(db):
    host = member("host1")
    User.objects.filter(pk=host.user.pk).update(is_staff=True, is_superuser=True)
    return host
