from collections import Counter
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

# A race's record and its line in the ledger were written by one request.
SAME_REQUEST = timedelta(seconds=2)


def number_namesakes(apps: Any, schema_editor: Any) -> None:
    met = Counter[object]()
    for seat in apps.get_model("social", "Seat").objects.filter(player__user=None).order_by("pk"):
        met[key := (seat.room_id, seat.player.guest_name)] += 1
        if met[key] > 1:
            seat.namesake = met[key]
            seat.save(update_fields=["namesake"])


def record_nights(apps: Any, schema_editor: Any) -> None:
    for party in apps.get_model("social", "Party").objects.select_related("room"):
        room, rounds = party.room, list(party.rounds.order_by("number"))
        if not rounds:
            continue
        is_over = room.status in ("finished", "closed")
        party.night = night = apps.get_model("social", "Night").objects.create(
            room=room.pk,
            code=room.code,
            difficulty=room.difficulty,
            minutes=party.minutes,
            standings_hidden=party.standings_hidden,
            started_at=rounds[0].starts_at,
            ended_at=(rounds[-1].ended_at or room.changed_at) if is_over else None,
        )
        party.save(update_fields=["night"])
        party.rounds.update(night=night)
        night.hosts.set(room.seats.filter(host=True).values_list("player", flat=True))
        for seat in room.seats.filter(entries__isnull=False).distinct().order_by("pk"):
            line = night.lines.create(
                player_id=seat.player_id,
                seat=seat.pk,
                namesake=seat.namesake,
                removed=seat.state == "removed",
            )
            seat.entries.update(line=line)


def link_races_to_the_ledger(apps: Any, schema_editor: Any) -> None:
    same_race = apps.get_model("leaderboards", "RatedRace").objects.filter(
        user__player=OuterRef("player"),
        rival__player=OuterRef("rival"),
        raced_at__range=(OuterRef("decided_at"), OuterRef("decided_at") + SAME_REQUEST),
    )
    records = apps.get_model("social", "RaceRecord").objects
    records.update(race=Subquery(same_race.order_by("raced_at").values("race")[:1]))

    matchups = apps.get_model("social", "Matchup").objects
    unrated = matchups.filter(is_paired=True, is_rated=False, bot=None)
    unrated.exclude(room__seats__player__user=None).update(met_too_often=True)


class Migration(migrations.Migration):
    dependencies = [
        ("social", "0013_nights_and_walkouts"),
        ("leaderboards", "0002_bots_and_ratings"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (number_namesakes, record_nights, link_races_to_the_ledger)
    ]
