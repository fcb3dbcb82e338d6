from typing import Any

from django.db import migrations, models
from django.db.models.functions import JSONObject


def copy_texts(apps: Any, schema_editor: Any) -> None:
    texts = JSONObject(**{"en-gb": "english", "hi": "hindi"})
    apps.get_model("moderation", "Announcement").objects.update(texts=texts)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0002_desk_and_announcements")]

    operations = [
        migrations.AddField(
            "announcement",
            "texts",
            models.JSONField(default=dict, help_text="By language code."),
            preserve_default=False,
        ),
        migrations.RunPython(copy_texts, migrations.RunPython.noop),
        migrations.RemoveField("announcement", "english"),
        migrations.RemoveField("announcement", "hindi"),
    ]
