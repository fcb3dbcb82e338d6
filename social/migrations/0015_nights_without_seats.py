from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("social", "0014_record_past_nights")]

    operations = [
        migrations.RemoveConstraint("partyround", "one_round_per_number"),
        migrations.RemoveConstraint("partyentry", "one_entry_per_seat"),
        migrations.RemoveField("partyround", "party"),
        migrations.RemoveField("partyentry", "seat"),
        migrations.AlterField(
            "partyround",
            "night",
            models.ForeignKey(
                "social.night", models.CASCADE, db_index=False, related_name="rounds"
            ),
        ),
        migrations.AlterField(
            "partyentry",
            "line",
            models.ForeignKey("social.line", models.CASCADE, related_name="entries"),
        ),
        migrations.AlterField(
            "partyentry",
            "board",
            models.OneToOneField("games.board", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddConstraint(
            "partyround",
            models.UniqueConstraint(fields=("night", "number"), name="one_round_per_night"),
        ),
        migrations.AddConstraint(
            "partyentry",
            models.UniqueConstraint(fields=("round", "line"), name="one_entry_per_line"),
        ),
    ]
