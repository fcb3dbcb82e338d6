import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0004_games_sent"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fault",
            fields=[
                ("subject", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("is_told", models.BooleanField(default=False)),
                ("is_mailed", models.BooleanField(default=False)),
            ],
        ),
    ]
