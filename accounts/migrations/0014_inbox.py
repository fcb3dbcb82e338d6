import django.db.models.deletion
import django.db.models.functions.datetime
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_links_name_their_client"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="category",
            field=models.CharField(
                blank=True,
                choices=[("turn", "Turn"), ("invitation", "Invitation"), ("result", "Result")],
                db_default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="created_at",
            field=models.DateTimeField(
                db_default=django.db.models.functions.datetime.Now(),
                default=django.utils.timezone.now,
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="expires_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="notice",
            name="seen_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="notice",
            name="sender",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sent_notices",
                to="accounts.player",
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="link",
            field=models.CharField(blank=True, db_default="", db_index=True, max_length=100),
        ),
    ]
