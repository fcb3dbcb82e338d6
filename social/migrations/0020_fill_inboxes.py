from typing import Any

from django.db import migrations


def add_lines(apps: Any, schema_editor: Any) -> None:
    """Each request and invitation that waits for an answer gets its line in the inbox."""
    notices = apps.get_model("accounts", "Notice").objects
    requests = apps.get_model("accounts", "Friendship").objects.filter(accepted_at=None)
    invitations = apps.get_model("social", "Invitation").objects.filter(declined=False)
    asked = requests.exclude(sender__player=None).order_by("pk")
    for reader, sender, at in asked.values_list("receiver", "sender__player", "created_at"):
        notices.create(
            user_id=reader,
            sender_id=sender,
            kind="friend_request",
            category="invitation",
            link="/friends/",
            created_at=at,
        )
    columns = ["receiver", "sender__player", "room", "room__kind"]
    for reader, sender, room, kind in invitations.order_by("pk").values_list(*columns):
        notices.create(
            user_id=reader,
            sender_id=sender,
            kind=f"invited_to_{kind}",
            category="invitation",
            link=f"/rooms/{room}/",
        )


def remove_lines(apps: Any, schema_editor: Any) -> None:
    apps.get_model("accounts", "Notice").objects.exclude(category="").delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_inbox"), ("social", "0019_over_days")]

    operations = [migrations.RunPython(add_lines, remove_lines)]
