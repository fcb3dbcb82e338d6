from typing import Any

from django.db import migrations

RENAMED = {
    "accounts.tasks.end_expired_suspensions": "moderation.tasks.end_expired_suspensions",
    "common.tasks.forget_expired_counts": "hosting.tasks.forget_expired_counts",
    "config.tasks.back_up_the_database": "hosting.tasks.back_up_the_database",
    "social.tasks.flag_implausible_play": "moderation.tasks.flag_implausible_play",
    "social.tasks.settle_overdue_races": "social.tasks.settle_overdue_rooms",
}


def rename(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("config", "JobRun").objects
    for old, new in RENAMED.items():
        runs.filter(task=old).update(task=new)


class Migration(migrations.Migration):
    dependencies = [("config", "0001_initial")]

    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
