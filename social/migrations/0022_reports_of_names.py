from typing import Any

from django.conf import settings
from django.db import migrations, models


def drop_flags_of_names(apps: Any, schema_editor: Any) -> None:
    """The earlier constraint allows a member only one."""
    apps.get_model("social", "Report").objects.filter(automatic=True).exclude(name="").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0017_earlier_names_and_warnings"),
        ("social", "0021_clubs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="report",
            name="one_open_flag",
        ),
        migrations.AddField(
            model_name="report",
            name="by_guest",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="report",
            name="name",
            field=models.CharField(
                blank=True, db_default="", help_text="The one reported.", max_length=40
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("automatic", True), ("status", "open")),
                fields=("target", "reason", "name"),
                name="one_open_flag",
            ),
        ),
        migrations.RunPython(migrations.RunPython.noop, drop_flags_of_names),
    ]
