from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from accounts import names


def hold_reset_names(apps: Any, schema_editor: Any) -> None:
    resets = apps.get_model("accounts", "ModerationEntry").objects.filter(action="reset name")
    for user in apps.get_model("accounts", "User").objects.exclude(former_name=""):
        reset = resets.filter(target_id=user.pk).order_by("pk").last()
        apps.get_model("accounts", "EarlierName").objects.create(
            user=user,
            name=user.former_name,
            skeleton=names.skeleton(user.former_name),
            was_reset=True,
            ended_at=reset.created_at if reset else django.utils.timezone.now(),
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0016_clubs"),
    ]

    operations = [
        migrations.CreateModel(
            name="ListedWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.CharField(max_length=30, unique=True)),
                ("is_allowed", models.BooleanField()),
            ],
            options={
                "verbose_name": "word in names",
                "verbose_name_plural": "words in names",
                "ordering": ["word"],
            },
        ),
        migrations.AddField(
            model_name="user",
            name="warning",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.CreateModel(
            name="EarlierName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20)),
                ("skeleton", models.CharField(db_index=True, max_length=80)),
                ("was_reset", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.RunPython(hold_reset_names, migrations.RunPython.noop),
    ]
