import shutil

import pytest
from django.utils import timezone

from common.jobs import SCHEDULE
from common.models import JobRun
from hosting.backups.store import BackupStore
from hosting.local.home import Home

GB = 2**30


@pytest.fixture
def troubles(moderator, settings, tmp_path, monkeypatch):
    """Of a site on which all is well."""
    settings.BACKUPS = BackupStore(Home(tmp_path), tmp_path, is_on=True)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: (100 * GB, 50 * GB, 50 * GB))
    JobRun.objects.bulk_create(JobRun(task=task, finished_at=timezone.now()) for task in SCHEDULE)
    return lambda: {t.subject: t.text for t in moderator.get("/admin/").context["troubles"]}
