"""Made-up members with really played rounds, for trying the site and for benchmarks."""

import json
import random
import uuid
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from itertools import count, islice, pairwise, product
from string import digits
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.db.models import F, Model, Q, QuerySet
from django.utils import timezone

from accounts import guest_names, names
from accounts.lifecycle import delete_account
from accounts.models import FOR_GOOD, Club, Friendship, Notice, Player, User
from games import days
from games.boards.models import Board, Guess, Result, Status
from games.boards.modes import Mode
from games.bots import nearest_to
from games.daily.dailies import code_for
from games.engine import rules
from games.puzzles import solving
from games.puzzles import sources as puzzle_sources
from games.review.models import Review
from games.review.reviews import review_fields
from hosting.demo import clubs, together
from leaderboards import ratings
from leaderboards.models import LuckyShot
from leaderboards.rating_formula import PROVISIONAL_RACES
from leaderboards.tables import computing
from moderation import tallies
from moderation.actions import appeals, reports
from moderation.models import Contact, Report
from social.matches.models import Match

BATCH = 1000
DAYS, SIGN_UP_DAYS = 21, 28
KEENEST = 8
GAMES_OF_A_KIND = 12
chance = random.Random(1)


def add(members: int, rounds: int, *, with_rows: bool) -> None:
    taken = set(User.objects.values_list("skeleton", flat=True))
    free = (name for name in _names() if names.skeleton(name) not in taken)
    for done in range(0, members, BATCH):
        with transaction.atomic():
            players = _add_members(list(islice(free, min(BATCH, members - done))))
            add_rounds(players, rounds, with_rows=with_rows)
            _solve_todays_puzzle(players[:KEENEST])
            _race_bots(players[:KEENEST])
            if not done:
                _add_reports_to_judge(players)
        if with_rows and not done:
            _note_lucky_shots(players)
            together.add(players[:KEENEST])
            if len(players) >= KEENEST and not clubs.of_kind(Club.Kind.CLASS):
                clubs.add([player.user for player in players[:KEENEST] if player.user])
        if not done:
            _date_back(Report.objects.filter(target__player__in=players), timedelta(days=2))
            _date_back(Notice.objects.filter(user__is_demo=True), timedelta(hours=3))
    computing.rebuild_all(past_too=True)
    tallies.count(past_too=True)


def remove() -> None:
    clubs.remove()
    while batch := list(User.objects.filter(is_demo=True).values_list("pk", flat=True)[:BATCH]):
        Report.objects.filter(Q(reporter__in=batch) | Q(target__in=batch)).delete()
        members = User.objects.filter(pk__in=batch)
        # Rooms, challenges and matches may be shared with real players, so these go singly.
        alone = members.filter(
            player__seats=None, player__challenges=None, player__attempts=None, memberships=None
        )
        for side in "sender", "receiver":
            alone = alone.exclude(pk__in=Match.objects.exclude(**{side: None}).values(side))
        for user in members.exclude(pk__in=alone):
            delete_account(user)
        members.delete()
    computing.rebuild_all(past_too=True)
    tallies.count(past_too=True)


def _date_back(rows: QuerySet[Any], over: timedelta) -> None:
    """Spreads them out, in order, so that they did not all happen just now."""
    latest_first = list(rows.order_by("-pk").values_list("pk", flat=True))
    for place, pk in enumerate(latest_first, start=1):
        rows.filter(pk=pk).update(created_at=F("created_at") - over * place / len(latest_first))


def _note_lucky_shots(players: list[Player]) -> None:
    wins = Result.objects.filter(player__in=players, mode=Mode.DAILY, won=True)
    for win in wins.select_related("board").prefetch_related("board__guesses"):
        LuckyShot.note(win)


def _solve_todays_puzzle(players: list[Player]) -> None:
    for player in players:
        puzzle = puzzle_sources.of_the_day(player)
        solving.answer(puzzle.pk, player, puzzle.secret)


def _race_bots(players: list[Player]) -> None:
    for user_id in filter(None, (player.user_id for player in players)):
        form = chance.uniform(0.35, 0.7)
        for _ in range(PROVISIONAL_RACES + 2):
            bot = nearest_to(ratings.value_of(user_id))
            ratings.rate_against_bot(uuid.uuid4(), user_id, bot, float(chance.random() < form))


def _names() -> Iterator[str]:
    animals = list(guest_names.ANIMALS)
    for number in count(1):
        yield f"demo_{animals[number % len(animals)].lower()}{number}"


def _guest_name(username: str) -> str:
    """A member's picture comes from the animal in their guest name."""
    return f"Demo {username.removeprefix('demo_').rstrip(digits).title()}"


def _add_members(usernames: list[str]) -> list[Player]:
    joined = timezone.now() - DAYS * days.DAY
    common = {"is_demo": True, "password": make_password(None)}
    users = User.objects.bulk_create(
        User(
            username=name,
            skeleton=names.skeleton(name),
            date_joined=joined - place % SIGN_UP_DAYS * days.DAY,
            **common,
        )
        for place, name in enumerate(usernames)
    )
    neighbours = [*pairwise(users), *zip(users, users[3:], strict=False)]
    Friendship.objects.bulk_create(
        Friendship(sender=one, receiver=other, accepted_at=joined) for one, other in neighbours
    )
    Report.objects.bulk_create(
        Report(reporter=one, target=other, reason=reason)
        for (one, other), reason in zip(neighbours, Report.COMPLAINTS, strict=False)
    )
    return Player.objects.bulk_create(
        Player(user=user, guest_name=_guest_name(user.username)) for user in users
    )


@cache
def _codes(level: rules.Level) -> list[str]:
    return ["".join(code) for code in product(rules.COLOURS, repeat=level.pegs)]


@cache
def _game(level: rules.Level, secret: str, variant: int) -> list[tuple[str, rules.Clue]]:
    """Plays codes that fit the latest clues. With a short memory, it can lose."""
    codes, memory = _codes(level), 2 + variant % 5
    rows: list[tuple[str, rules.Clue]] = []
    while len(rows) < level.max_guesses and not (rows and rows[-1][0] == secret):
        code = chance.choice(codes)
        if all(rules.clue_for(code, tried) == clue for tried, clue in rows[-memory:]):
            rows.append((code, rules.clue_for(secret, code)))
    return rows


@cache
def _review(level: rules.Level, secret: str, variant: int) -> dict[str, Any]:
    fields = review_fields(level.variant, _game(level, secret, variant), secret)
    return fields | {name: json.dumps(fields[name]) for name in ("rows", "engine_guesses")}


def add_rounds(
    players: list[Player], rounds: int, *, with_rows: bool, with_dailies: bool = True
) -> None:
    now, today = timezone.now(), days.today()
    dailies = {day: code_for(day).code for day in (today - n * days.DAY for n in range(DAYS))}
    levels = list(rules.DIFFICULTIES.values())
    tables: dict[type[Model], list[dict[str, Any]]] = defaultdict(list)
    for player in players:
        favourite = chance.choice([rules.EASY, *levels])
        latest = [day for day in dailies if chance.random() < 0.85]
        dates = latest[: chance.randint(rounds // 4, rounds // 2)] if with_dailies else []
        for day in [*dates, *[None] * (rounds - len(dates))]:
            variant = chance.randrange(GAMES_OF_A_KIND)
            if day:
                level, secret = rules.EASY, dailies[day]
                begins = days.end_of(day - days.DAY)
                ended = begins + chance.random() * (min(now, days.end_of(day)) - begins)
            else:
                level = favourite if chance.random() < 0.9 else chance.choice(levels)
                secret = random.Random(variant).choice(_codes(level))
                ended = now - chance.random() * DAYS * days.DAY
            mode = Mode.DAILY if day else Mode.UNLIMITED
            facts = {"player_id": player.pk, "mode": mode.value, "date": day, "finished_at": ended}
            _record(tables, facts, level, secret, _game(level, secret, variant))
            if with_rows:
                tables[Review].append(
                    {"board_id": tables[Board][-1]["id"], "asked_at": ended, "queued_at": ended}
                    | _review(level, secret, variant)
                )
    for model in (Board, Result, Guess, Review) if with_rows else (Board, Result):
        _copy(model, tables[model])


def _record(
    tables: dict[type[Model], list[dict[str, Any]]],
    facts: dict[str, Any],
    level: rules.Level,
    secret: str,
    rows: list[tuple[str, rules.Clue]],
) -> None:
    board_id, won = uuid.uuid4(), rows[-1][0] == secret
    seconds = (len(rows) - 1) * chance.randint(8, 60)
    started: datetime = facts["finished_at"] - timedelta(seconds=seconds)
    shared = facts | {"difficulty": level.name, "assisted": False}
    status = Status.WON if won else Status.LOST
    tables[Board].append(
        shared
        | {"id": board_id, "secret": secret, "status": status.value, "merged": False}
        | {"created_at": started, "started_at": started}
    )
    tables[Result].append(
        shared
        | {"board_id": board_id, "won": won, "seconds": seconds, "ranked": True, "voided": False}
        | {"score": level.score(won=won, guesses=len(rows))}
        | {"points": level.points(guesses=len(rows), seconds=seconds) if won else 0}
    )
    played = {"board_id": board_id, "player_id": facts["player_id"]}
    pause = timedelta(seconds=seconds / max(1, len(rows) - 1))
    tables[Guess].extend(
        played
        | {"turn": turn, "code": code, **clue._asdict(), "created_at": started + (turn - 1) * pause}
        for turn, (code, clue) in enumerate(rows, start=1)
    )


def _copy(model: type[Model], rows: list[dict[str, Any]]) -> None:
    """Uses Postgres's COPY, because a benchmark needs a million rows."""
    if not rows:
        return
    statement = f"COPY {model._meta.db_table} ({', '.join(rows[0])}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as stream:
        for row in rows:
            stream.write_row(list(row.values()))


ROOM = "Shared board DEMO"
PESTERING = [
    (ROOM, Contact.Kind.REACTION, "😅", 46),
    (ROOM, Contact.Kind.PHRASE, "does_not_fit", 19),
    (ROOM, Contact.Kind.INVITATION, "", 6),
    ("", Contact.Kind.REQUEST, "", 4),
]
FEWEST_MEMBERS = 12


def _add_reports_to_judge(players: list[Player]) -> None:
    harassment = Report.objects.filter(
        reason=Report.Reason.HARASSMENT, target__player__in=players
    ).first()
    if harassment and harassment.target and harassment.reporter:
        pair = {"sender": harassment.target.player, "receiver": harassment.reporter.player}
        Contact.objects.bulk_create(
            Contact(day=days.today(), room=room, kind=kind, what=what, times=times, **pair)
            for room, kind, what, times in PESTERING
        )
    if len(players) >= FEWEST_MEMBERS and (user := players[-2].user):
        earlier = f"demo_was_{user.pk}"
        user.earlier_names.create(name=earlier, skeleton=names.skeleton(earlier))
        from_a_guest = reports.about_name_of(user)
        from_a_guest.by_guest = True
        from_a_guest.save()
    if len(players) >= FEWEST_MEMBERS and (user := players[-1].user):
        suspension = {"suspended_until": FOR_GOOD, "suspension_reason": "Pestering another player."}
        User.objects.filter(pk=user.pk).update(**suspension)
        appeals.appeal(user, Report.Plea.SORRY)
