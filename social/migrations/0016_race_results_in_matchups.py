from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("social", "0015_nights_without_seats")]

    operations = [
        migrations.AddField(
            "room", "closed_by_moderator", models.BooleanField(default=False, db_default=False)
        ),
        migrations.AddField(
            "matchup",
            "with_stranger",
            models.BooleanField(
                default=False,
                db_default=False,
                help_text="The rival is a bot, or was found by pairing.",
            ),
        ),
        migrations.AddField(
            "matchup",
            "reason",
            models.CharField(
                max_length=16, blank=True, db_default="", help_text="What decided it."
            ),
        ),
        migrations.AddField(
            "matchup",
            "outcomes",
            models.JSONField(default=dict, db_default={}, help_text="By seat, once decided."),
        ),
        migrations.AddField(
            "matchup",
            "rematch_offered_by",
            models.ForeignKey(
                "social.seat", models.SET_NULL, null=True, blank=True, related_name="+"
            ),
        ),
    ]
