import uuid

import django.utils.timezone
from django.db import migrations, models

import games.words


class Migration(migrations.Migration):
    dependencies = [("social", "0012_appeals_and_verdicts")]

    operations = [
        migrations.AddField(
            "invitation", "declined", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField(
            "seat",
            "awaited",
            models.BooleanField(
                db_default=False,
                default=False,
                help_text="Seated by the site, and not yet seen here.",
            ),
        ),
        migrations.AddField(
            "seat",
            "namesake",
            models.PositiveSmallIntegerField(
                db_default=1,
                default=1,
                help_text="2 for the second guest of this name in the room.",
            ),
        ),
        migrations.AddField(
            "matchup",
            "met_too_often",
            models.BooleanField(
                db_default=False, default=False, help_text="Why two members' race is not rated."
            ),
        ),
        migrations.AddField(
            "matchup",
            "walker",
            models.ForeignKey(
                "social.seat", models.SET_NULL, blank=True, null=True, related_name="+"
            ),
        ),
        migrations.AddField(
            "matchup",
            "walkout",
            models.CharField(
                blank=True, db_default="", help_text="How the race was cut short.", max_length=10
            ),
        ),
        migrations.AddField(
            "racerecord",
            "race",
            models.UUIDField(blank=True, help_text="If rated, as in the ledger.", null=True),
        ),
        migrations.CreateModel(
            "Night",
            [
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "room",
                    models.UUIDField(
                        db_index=True, help_text="No foreign key, since this outlives it."
                    ),
                ),
                ("code", models.CharField(max_length=6)),
                ("difficulty", models.CharField(choices=games.words.level_names, max_length=6)),
                ("minutes", models.PositiveSmallIntegerField()),
                ("standings_hidden", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "hosts",
                    models.ManyToManyField(
                        "accounts.player",
                        help_text="All who hosted it before it was over.",
                        related_name="hosted_nights",
                    ),
                ),
            ],
            options={"ordering": ["-started_at"]},
        ),
        migrations.CreateModel(
            "Line",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("night", models.ForeignKey("social.night", models.CASCADE, related_name="lines")),
                (
                    "player",
                    models.ForeignKey(
                        "accounts.player", models.SET_NULL, null=True, related_name="lines"
                    ),
                ),
                (
                    "seat",
                    models.BigIntegerField(help_text="No foreign key, since this outlives it."),
                ),
                ("namesake", models.PositiveSmallIntegerField(default=1)),
                (
                    "removed",
                    models.BooleanField(
                        default=False, help_text="By the host, from the standings."
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("night", "seat"), name="one_line_per_seat")
                ],
            },
        ),
        migrations.AddField(
            "party",
            "night",
            models.OneToOneField(
                "social.night", models.SET_NULL, blank=True, null=True, related_name="+"
            ),
        ),
        migrations.AddField(
            "partyround",
            "night",
            models.ForeignKey(
                "social.night", models.CASCADE, db_index=False, null=True, related_name="rounds"
            ),
        ),
        migrations.AddField(
            "partyentry",
            "line",
            models.ForeignKey("social.line", models.CASCADE, null=True, related_name="entries"),
        ),
    ]
