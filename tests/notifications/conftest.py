from contextlib import ExitStack
from datetime import timedelta

import pytest
import trustme
from django.utils import timezone

from notifications import emails, outbox, pushes
from tests.notifications.push_service import PushService


@pytest.fixture
def start_service(settings, monkeypatch, tmp_path):
    """The site then sends to the services that are started, and to no real one."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("no_proxy", "*")
    settings.PUSH_SERVICES = []

    def start(is_trusted=True):
        service = started.enter_context(PushService(authority if is_trusted else trustme.CA()))
        settings.PUSH_SERVICES.append(service.name)
        return service

    with ExitStack() as started:
        yield start


@pytest.fixture
def service(start_service):
    return start_service()


@pytest.fixture
def work(set_clock):
    """Does the worker's job, at that moment or after that long."""

    def send_what_is_due(moment=None, **wait):
        set_clock(moment or timezone.now() + timedelta(**wait))
        outbox.add_reminders()
        for _ in range(50):
            if not any([pushes.send_some(), emails.send_one()]):
                return
        pytest.fail("the job never ran out of work")

    return send_what_is_due
