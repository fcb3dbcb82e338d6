from typing import Any

from django.db import migrations, models

from social.challenges.models import join_code


def give_codes(apps: Any, schema_editor: Any) -> None:
    challenges = apps.get_model("social", "Challenge").objects
    taken = set()
    for pk in challenges.values_list("pk", flat=True):
        while (code := join_code()) in taken:
            continue
        taken.add(code)
        challenges.filter(pk=pk).update(join_code=code)


class Migration(migrations.Migration):
    dependencies = [("social", "0006_labels_by_feature")]

    operations = [
        migrations.AddField("challenge", "join_code", models.CharField(max_length=7, null=True)),
        migrations.RunPython(give_codes, migrations.RunPython.noop),
        migrations.AlterField(
            "challenge", "join_code", models.CharField(default=join_code, max_length=7, unique=True)
        ),
    ]
