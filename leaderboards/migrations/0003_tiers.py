import django.db.models.deletion
from django.db import migrations, models

COUNT_TIERS = """
    INSERT INTO leaderboards_tier (leaderboard_id, value, seconds, size)
    SELECT leaderboard_id, value, seconds, count(*) FROM leaderboards_entry GROUP BY 1, 2, 3
"""
CAUSES = [
    ("", "A member was hidden, shown, barred or the like"),
    ("result", "Result"),
    ("review", "Review"),
    ("rating", "Rating"),
    ("recount", "Daily results were voided, set aside or erased"),
]
CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_bots_and_ratings"), ("games", "0001_initial")]

    operations = [
        migrations.RemoveIndex("entry", "entries_in_order"),
        migrations.RemoveField("entry", "rank"),
        migrations.RemoveField("entry", "position"),
        migrations.AddIndex(
            "entry",
            models.Index(
                name="entries_by_tier", fields=["leaderboard", "value", "seconds", "user"]
            ),
        ),
        migrations.CreateModel(
            name="Tier",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "leaderboard",
                    models.ForeignKey("leaderboards.leaderboard", CASCADE, "tiers", db_index=False),
                ),
                ("value", models.FloatField()),
                ("seconds", models.PositiveIntegerField()),
                ("size", models.IntegerField()),
            ],
        ),
        migrations.AddConstraint(
            "tier",
            models.UniqueConstraint(name="one_tier", fields=["leaderboard", "value", "seconds"]),
        ),
        migrations.RemoveField("change", "difficulty"),
        migrations.RenameField("change", "mode", "cause"),
        migrations.AlterField(
            "change", "cause", models.CharField(max_length=10, blank=True, choices=CAUSES)
        ),
        migrations.AddField(
            "change",
            "result",
            models.ForeignKey("games.result", CASCADE, "+", null=True, blank=True),
        ),
        # Waiting changes that name nobody are dropped. The rebuild at each start covers them.
        migrations.RunSQL(
            [
                "DELETE FROM leaderboards_change WHERE user_id IS NULL",
                "UPDATE leaderboards_change SET cause = 'recount' WHERE cause <> ''",
                COUNT_TIERS,
            ]
        ),
    ]
