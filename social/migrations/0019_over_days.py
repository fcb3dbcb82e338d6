import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.words


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_custom_boards"),
        ("social", "0018_rooms_without_race_columns"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="sent_to",
            field=models.ManyToManyField(blank=True, related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="room",
            name="due_at",
            field=models.DateTimeField(
                blank=True,
                db_index=True,
                help_text="Over days: when the referee next acts.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="pace",
            field=models.CharField(
                choices=[("live", "Live"), ("days", "Over days")],
                db_default="live",
                default="live",
                max_length=4,
            ),
        ),
        migrations.AddField(
            model_name="teamwork",
            name="events",
            field=models.JSONField(
                blank=True, db_default=[], default=list, help_text="The last few."
            ),
        ),
        migrations.AddField(
            model_name="teamwork",
            name="reminded",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="teamwork",
            name="step",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="What its players were last told of.",
                max_length=80,
            ),
        ),
        migrations.AddField(
            model_name="teamwork",
            name="turn_ends_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("difficulty", models.CharField(choices=games.words.level_names, max_length=6)),
                ("codes", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="playing",
                        max_length=8,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ends_at", models.DateTimeField()),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True,
                        db_index=True,
                        help_text="Of the reminder, and then of the end.",
                        null=True,
                    ),
                ),
                (
                    "receiver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Leg",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by_sender", models.BooleanField()),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "begun",
                    models.BooleanField(default=False, help_text="With a guess, or by giving up."),
                ),
                ("score", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "board",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="games.board",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="legs",
                        to="social.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "by_sender", "number"), name="one_leg")
                ],
            },
        ),
    ]
