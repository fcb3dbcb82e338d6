import pytest

from accounts.models import User
from hosting.service_settings import Provider
from tests.accounts.oidc.provider import CLIENT_ID, SECRET, running
from tests.helpers import Person


@pytest.fixture
def provider(settings, db):
    with running() as provider:
        settings.OIDC = Provider("School", provider.url, CLIENT_ID, SECRET)
        yield provider


@pytest.fixture
def willow(db):
    """A member with no e-mail address, who has just signed up."""
    person = Person()
    person.sign_up("willow")
    person.user = User.objects.get(username="willow")
    return person
