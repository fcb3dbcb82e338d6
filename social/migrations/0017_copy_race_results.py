from typing import Any

from django.db import migrations


def copy_results(apps: Any, schema_editor: Any) -> None:
    rooms, matchups = (apps.get_model("social", name).objects for name in ("Room", "Matchup"))
    rooms.filter(reason="moderator").update(closed_by_moderator=True)
    matchups.update(with_stranger=True)  # Until now, a race between friends had no matchup.
    for room in rooms.filter(kind="race").prefetch_related("seats").iterator(500):
        seats = room.seats.all()
        result = {
            "reason": "" if room.closed_by_moderator else room.reason,
            "outcomes": {str(seat.pk): seat.outcome for seat in seats if seat.outcome},
            "rematch_offered_by": next((seat for seat in seats if seat.wants_rematch), None),
        }
        matchups.update_or_create(room=room, defaults=result)


class Migration(migrations.Migration):
    dependencies = [("social", "0016_race_results_in_matchups")]

    operations = [migrations.RunPython(copy_results, migrations.RunPython.noop)]
