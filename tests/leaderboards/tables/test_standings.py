import random
import re
from collections import defaultdict
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import chain

import pytest
from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, User, guest_expiry
from games import days
from games.boards.models import Board, Result
from games.daily.models import DailyCode
from games.review.models import Review
from games.stats.summary import count_streaks
from leaderboards import tasks
from leaderboards.models import Change, Entry, Leaderboard
from leaderboards.tables import entries, reading
from leaderboards.tables.definitions import LeaderboardSpec, current_tables, last_week
from moderation.actions import members
from tests.helpers import PASSWORD, Person, at_once, befriend, ist, member, on_one_line, start_race

LEFT_OUT = [
    {"barred_from_leaderboards": True},
    {"on_leaderboards": False},
    {"suspended_until": ist(31, 12)},
    {"is_active": False},
]


def generate(seed, now):
    """Few distinct scores and times, so that there are ties; many moments on a boundary."""
    chance = random.Random(seed)
    today = days.date_at(now)
    monday = days.end_of(today - timedelta(days=today.weekday() + 1))
    edges = [monday, now - timedelta(days=30)]
    edges += [edge - timedelta(seconds=1) for edge in edges]
    boards, results = [], []

    def add(player, mode, difficulty, finished_at, date=None):
        won, assisted = chance.random() < 0.8, mode == "unlimited" and chance.random() < 0.1
        facts = {"player": player, "mode": mode, "difficulty": difficulty, "date": date}
        facts |= {"finished_at": finished_at, "assisted": assisted}
        boards.append(Board(secret="1234", status="won" if won else "lost", **facts))
        outcome = {"won": won, "score": chance.choice([1, 3, 4]) if won else 11}
        outcome["points"] = chance.choice([500, 600, 655, 900]) if won and not assisted else 0
        outcome["ranked"] = mode != "race" and chance.random() < 0.9
        outcome |= {"seconds": chance.choice([10, 20]), "voided": chance.random() < 0.08}
        results.append(Result(board=boards[-1], **facts, **outcome))

    for number in range(30):
        if number == 29:
            player = Player.objects.create(guest_expires_at=guest_expiry())
        else:
            state = LEFT_OUT[number] if number < len(LEFT_OUT) else {}
            player = Player.objects.create(
                user=User.objects.create(username=f"m{number}x", **state)
            )
        for back in range(7):
            date = today - timedelta(days=back)
            moment = days.end_of(date) + timedelta(seconds=chance.choice([-86_400, -1, 0, 600]))
            if back == 1 and chance.random() < 0.3:
                unfinished = {"date": date, "secret": "1234", "started_at": ist(1, 1)}
                boards.append(Board(player=player, mode="daily", difficulty="easy", **unfinished))
            elif moment <= now and chance.random() < 0.9:
                add(player, "daily", "easy", moment, date)
        for _ in range(chance.choice([3, 18, 45])):
            moment = chance.choice([*edges, *[now - chance.random() * timedelta(days=33)] * 9])
            mode = chance.choice(["unlimited"] * 9 + ["race"])
            add(player, mode, chance.choice(["easy"] * 5 + ["hard"]), moment)
    Board.objects.bulk_create(boards)
    Result.objects.bulk_create(results)
    reviewed = [result.board for result in results if chance.random() < 0.9]
    Review.objects.bulk_create(
        Review(board=board, cost=chance.choice([0, 0.25, 1.5, 7])) for board in reviewed
    )
    for back in range(7):
        DailyCode.objects.create(date=today - timedelta(days=back), code="1234")


def value_in_python(table, user, own, now):
    """The sort key, lowest first, or None for no place."""
    dailies = [result for result in own if result.mode == "daily"]
    rounds = [r for r in own if (r.mode, r.difficulty) == ("unlimited", table.difficulty)]
    if table.kind == "daily":
        on_the_day = [r for r in dailies if r.date == table.date == days.date_at(r.finished_at)]
        return next(((r.score, r.seconds) for r in on_the_day if r.won), None)
    if table.kind == "rating":
        return None  # It comes from the ledger, not from results.
    if table.kind == "week":
        week = [table.date + timedelta(days=n) for n in range(7)]
        scores = {r.date: r.score for r in dailies if r.date in week}
        total = sum(scores.get(day, 11) for day in week if day <= days.date_at(now))
        return (total, 0) if scores else None
    if table.kind == "accuracy":
        known = dict(Review.objects.filter(board__player__user=user).values_list("board", "cost"))
        easy = sorted(
            (r for r in own if r.difficulty == "easy"), key=lambda r: (r.finished_at, r.pk)
        )
        costs = [known.get(r.board_id) if r.won and not r.assisted else 5 for r in easy]
        last = [min(cost, 5) for cost in costs if cost is not None][-20:]
        if len(last) < 10:
            return None
        return float((Decimal(sum(last)) / len(last)).quantize(Decimal("0.001"), ROUND_HALF_UP)), 0
    if table.kind == "best":
        rounds = [r for r in rounds if not table.date or days.date_at(r.finished_at) >= table.date]
        points = [r.points for r in rounds if r.won and r.score > 1 and not r.assisted]
        return (-max(points), 0) if points else None
    if table.kind == "form":
        rounds = [r for r in rounds if now - r.finished_at < timedelta(days=30)]
        last = sorted(rounds, key=lambda r: (r.finished_at, r.pk))[-20:]
        if len(last) < 10:
            return None
        mean = Decimal(sum(r.points for r in last)) / len(last)
        return -float(mean.quantize(Decimal("0.01"), ROUND_HALF_UP)), 0
    unfinished = Board.objects.filter(player__user=user, status="playing").first()
    in_grace = unfinished.date if unfinished and now < days.deadline(unfinished.date) else None
    streak = count_streaks({r.date: r.won for r in dailies}, days.date_at(now), in_grace).current
    return (-streak, 0) if streak else None


def standings_in_python(table, now):
    by_user = defaultdict(list)
    for result in Result.objects.select_related("player__user"):
        user = result.player.user
        eligible = user and user.is_active and user.on_leaderboards and not user.is_suspended
        if eligible and not user.barred_from_leaderboards and result.ranked and not result.voided:
            by_user[user].append(result)
    keys = {user: value_in_python(table, user, own, now) for user, own in by_user.items()}
    placed = sorted((key, user.pk) for user, key in keys.items() if key)
    return [
        (position, 1 + sum(other < key for other, _ in placed), user_id, abs(key[0]))
        for position, (key, user_id) in enumerate(placed, start=1)
    ]


def assert_all_tables_right(now):
    past = [LeaderboardSpec.daily(days.today() - timedelta(days=back)) for back in range(1, 7)]
    filled = set()
    for table in [*current_tables(), last_week(), *past]:
        pages = [entries.read(table, range(start, start + 7), []) for start in range(0, 35, 7)]
        stored = [
            (position, line.rank, line.user_id, line.value)
            for position, line in enumerate(chain(*pages), start=1)
        ]
        assert stored == standings_in_python(table, now), table
        if stored:
            filled.add(table.kind)
            assert Leaderboard.objects.get(key=table.key).size == len(stored)
    assert len(filled) == 6


@pytest.mark.parametrize(
    ("seed", "now"),
    [(1, ist(12, 12)), (2, ist(16, 23, 59, 59)), (3, ist(17, 0, 30)), (4, ist(17, 1))],
    ids=["midweek", "end of Sunday", "Monday's first hour", "after the extra hour"],
)
@pytest.mark.slow
def test_standings_equal_a_plain_python_computation(db, set_clock, seed, now):
    set_clock(now)
    generate(seed, now)
    tasks.rebuild_leaderboards()
    assert_all_tables_right(now)


@pytest.mark.slow
def test_barring_and_unbarring_keep_every_table_right_without_a_job(db):
    generate(5, ist(12, 12))
    tasks.rebuild_leaderboards()
    moderator = User.objects.create(username="keeper", is_staff=True)
    moderator.groups.add(Group.objects.get())
    leader = Entry.objects.filter(leaderboard="best:easy").latest("value").user
    for barred in True, False:
        members.set_leaderboard_bar(moderator, leader, "why", barred=barred)
        assert Entry.objects.filter(user=leader).exists() != barred
        assert_all_tables_right(ist(12, 12))


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_jobs_run_twice_and_at_once_leave_whole_right_tables():
    generate(6, ist(12, 12))
    Change.objects.create(user=User.objects.last())
    at_once(*[tasks.rebuild_leaderboards, tasks.refresh_changed_leaderboards] * 2)
    assert_all_tables_right(ist(12, 12))


def names(person, path):
    return [
        (entry["rank"], entry["name"]) for entry in person.read(f"/leaderboards/{path}")["entries"]
    ]


def test_nothing_shows_until_a_job_has_run(owner):
    for _ in range(3):
        owner.win()
    assert owner.read("/leaderboards/best") == {
        "entries": [],
        "me": None,
        "rounds_needed": None,
        "pages": 1,
        "computed_at": None,
    }
    assert "Play Unlimited" in owner.get("/leaderboards/?kind=best").text
    tasks.refresh_changed_leaderboards()
    assert owner.read("/leaderboards/best?period=week")["me"]["value"] == 999


def test_guests_merged_rounds_and_races_never_rank_but_signing_up_does(owner, set_clock):
    merging, joining = Person(), Person()
    room = start_race(owner, joining)
    set_clock(ist(12, 12, 1))
    owner.play_in(room, "5555", "1234")
    for guest in merging, joining:
        guest.win()
    merging.sign_in("owner")
    merging.merge()
    tasks.refresh_changed_leaderboards()
    assert names(owner, "best") == []
    joining.sign_up("joiner")
    tasks.refresh_changed_leaderboards()
    assert names(owner, "best") == [(1, "joiner")]


def test_pages_friends_and_the_viewers_own_place(db, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 2)
    people = [member(name) for name in ("ash", "birch", "cedar", "damson", "elder")]
    for person, guesses in zip(people, [2, 3, 4, 4, 5], strict=True):
        person.work_out_daily(guesses)
    elder = people[4]
    for friend in people[2:4]:
        befriend(elder, friend)
    tasks.refresh_changed_leaderboards()
    first = elder.read("/leaderboards/daily")
    assert (first["pages"], first["me"]["rank"], first["me"]["value"]) == (3, 5, 5)
    assert names(elder, "daily?page=2") == [(3, "cedar"), (3, "damson")]
    assert names(elder, "daily?scope=friends") == [(1, "cedar"), (1, "damson")]
    assert elder.read("/leaderboards/daily?scope=friends")["me"]["rank"] == 3
    assert elder.get("/leaderboards/").context["filters"].scope == "friends"
    assert "You are in place 5 among members" in elder.get("/").text


@pytest.mark.parametrize("how", ["opting out", "deleting the account"])
def test_a_member_who_leaves_the_standings_leaves_no_gap(owner, friend, how):
    owner.win(guesses=2)
    friend.win(guesses=3)
    tasks.refresh_changed_leaderboards()
    if how == "opting out":
        owner.post("/leaderboards/visibility/", {"shown": "no"})
    else:
        owner.post("/accounts/delete/", {"password": PASSWORD})
    assert names(friend, "best") == [(1, "friend")]
    owner.post("/leaderboards/visibility/", {"shown": "yes"})
    tasks.refresh_changed_leaderboards()
    assert len(names(friend, "best")) == (2 if how == "opting out" else 1)


@pytest.mark.parametrize(
    ("kind", "query", "status"),
    [
        ("fastest", "", 404),
        ("best", "page=2", 404),
        ("best", f"page={10**30}", 404),
        *(("best", query, 422) for query in ["page=0", "page=x", "difficulty=epic", "period=year"]),
        *(("daily", f"date={date}", 422) for date in ["2031-03-13", "12/03/2031", "0001-01-01"]),
        ("daily", "scope=rivals", 422),
        ("daily", "scope=friends", 401),
    ],
)
def test_an_unknown_kind_filter_date_or_page_is_explained(guest, kind, query, status):
    answer = guest.get(f"/api/leaderboards/{kind}?{query}")
    assert (answer.status_code, answer.json().keys()) == (status, {"error", "message"})
    assert guest.get(f"/leaderboards/?kind={kind}&{query}", follow=True).status_code == status


def test_a_days_table_is_not_final_without_its_abandoned_rounds(owner, friend, set_clock):
    owner.win("daily")
    friend.play(friend.open("daily", secret="1234"), "5555")
    set_clock(ist(13, 1, 1))
    tasks.rebuild_leaderboards()
    assert owner.get("/leaderboards/?date=2031-03-12").context["crowd"].played == 2


@pytest.mark.django_db(transaction=True)
def test_hiding_oneself_does_not_wait_for_a_rebuild():
    shy, other = member("shy"), member("other")
    shy.win(guesses=2)
    other.win(guesses=3)
    tasks.refresh_changed_leaderboards()

    def hide():
        connection.cursor().execute("SET lock_timeout = '2s'")
        return shy.post("/leaderboards/visibility/", {"shown": "no"}).status_code

    with transaction.atomic():
        list(Leaderboard.objects.select_for_update())
        assert at_once(hide) == [302]
    assert [name for _, name in names(other, "best")] == ["other"]
    tasks.refresh_changed_leaderboards()
    assert names(other, "best") == [(1, "other")]


def test_a_refresh_holds_no_lock_beyond_its_transactions(owner):
    """A pooler may hand the session to somebody else."""
    owner.win()
    with CaptureQueriesContext(connection) as queries:
        tasks.refresh_changed_leaderboards()
    locks = {name for query in queries for name in re.findall(r"pg_\w*advisory\w*", query["sql"])}
    assert locks == {"pg_try_advisory_xact_lock"}


def test_a_barred_member_is_never_told_that_they_are_shown(owner):
    User.objects.update(barred_from_leaderboards=True)
    assert "you are shown" not in owner.get("/settings/").text
    page = owner.post("/leaderboards/visibility/", {"shown": "yes"}, follow=True).text
    assert "once a moderator allows it" in page


def test_a_guest_who_asks_for_friends_places_is_offered_a_way_in_that_leads_back(guest):
    page = guest.get("/leaderboards/?scope=friends")
    assert page.status_code == 401
    link = '"/accounts/login/?next=%2Fleaderboards%2F%3Fscope%3Dfriends">Sign in'
    assert link in on_one_line(page).partition("<main")[2].partition("</main>")[0]
