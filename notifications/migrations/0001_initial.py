import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import notifications.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0015_open_categories"),
    ]

    operations = [
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("private_pem", models.TextField()),
                ("public_key", models.CharField(help_text="As a browser takes it.", max_length=87)),
            ],
        ),
        migrations.CreateModel(
            name="Subscriber",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "switches",
                    models.JSONField(default=list, help_text="The names of those that are on."),
                ),
                ("time_zone", models.CharField(default="Asia/Kolkata", max_length=64)),
                ("language", models.CharField(max_length=10)),
                (
                    "site",
                    models.CharField(
                        help_text="The origin at which they use the site.", max_length=300
                    ),
                ),
                ("reminder_hour", models.PositiveSmallIntegerField(default=18)),
                ("remind_at", models.DateTimeField(db_index=True, null=True)),
                ("by_email", models.BooleanField(default=False)),
                ("mailed_on", models.DateField(help_text="In their own time zone.", null=True)),
                (
                    "unsubscribe_token",
                    models.CharField(
                        default=notifications.models.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("session_key", models.CharField(db_index=True, max_length=40)),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                (
                    "service",
                    models.CharField(
                        help_text="The endpoint's host, and any port.", max_length=300
                    ),
                ),
                ("p256dh", models.CharField(max_length=88)),
                ("auth", models.CharField(max_length=24)),
                ("device", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "paused_until",
                    models.DateTimeField(
                        help_text="A worker is sending to it, or its service said to wait.",
                        null=True,
                    ),
                ),
                ("unreachable_at", models.DateTimeField(db_index=True, null=True)),
                ("failures", models.PositiveIntegerField(default=0, help_text="In a row.")),
                ("counted_on", models.DateField(null=True)),
                (
                    "count",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Messages sent on that day."
                    ),
                ),
                (
                    "subscriber",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to="notifications.subscriber",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_reminder", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "notice",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="accounts.notice",
                    ),
                ),
                (
                    "subscriber",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="notifications.subscriber",
                    ),
                ),
                (
                    "subscription",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="notifications.subscription",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        models.F("is_reminder"),
                        models.F("due_at"),
                        condition=models.Q(("subscription", None), _negated=True),
                        name="pushes_in_order",
                    ),
                    models.Index(
                        models.F("due_at"),
                        condition=models.Q(("subscription", None)),
                        name="emails_in_order",
                    ),
                ],
            },
        ),
    ]
