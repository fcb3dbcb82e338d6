from typing import Any

from django.conf import settings
from django.db import migrations


def note_the_client_id(apps: Any, schema_editor: Any) -> None:
    if settings.OIDC:
        links = apps.get_model("socialaccount", "SocialAccount").objects
        links.filter(provider=settings.OIDC.issuer).update(
            extra_data={"client_id": settings.OIDC.client_id}
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_earlier_devices"),
        ("socialaccount", "0006_alter_socialaccount_extra_data"),
    ]

    operations = [migrations.RunPython(note_the_client_id, migrations.RunPython.noop)]
