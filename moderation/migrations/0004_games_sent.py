from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0003_announcements_by_language"),
    ]

    operations = [
        migrations.AlterField(
            model_name="contact",
            name="kind",
            field=models.CharField(
                choices=[
                    ("room", "shared the room"),
                    ("reaction", "Reaction"),
                    ("phrase", "Phrase"),
                    ("point", "Point"),
                    ("invitation", "Invitation"),
                    ("request", "Request"),
                    ("match", "Match"),
                    ("challenge", "Challenge"),
                ],
                max_length=10,
            ),
        ),
    ]
