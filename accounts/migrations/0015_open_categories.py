from django.db import migrations, models

import accounts.models.notices


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0014_inbox"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="category",
            field=models.CharField(
                blank=True,
                choices=accounts.models.notices.category_choices,
                db_default="",
                max_length=10,
            ),
        ),
    ]
