from itertools import islice
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.db import migrations
from django.utils import timezone

from accounts.session_store import SessionStore


def list_earlier_sessions(apps: Any, schema_editor: object) -> None:
    """So that a member can sign out a device that signed in before there was a list."""
    Device = apps.get_model("usersessions", "UserSession")
    members = {
        str(pk) for pk in apps.get_model("accounts", "User").objects.values_list("pk", flat=True)
    }
    sessions = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now())
    devices = (
        Device(user_id=member, session_key=session.pk, ip="::")
        for session in sessions.iterator()
        if (member := SessionStore().decode(session.session_data).get(SESSION_KEY)) in members
    )
    while batch := list(islice(devices, 1000)):
        Device.objects.bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_notices_of_a_kind"),
        ("sessions", "0001_initial"),
        ("usersessions", "0001_initial"),
    ]
    operations = [migrations.RunPython(list_earlier_sessions, migrations.RunPython.noop)]
