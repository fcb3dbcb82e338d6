from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("social", "0017_copy_race_results")]

    operations = [
        migrations.RemoveField("room", "reason"),
        migrations.RemoveField("seat", "outcome"),
        migrations.RemoveField("seat", "wants_rematch"),
    ]
