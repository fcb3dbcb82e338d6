"""People do things to rooms of every kind, in any order. Some things must hold all the same."""

import os
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import override_settings
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts.models import Block, Notice, Player
from games.boards.models import Board, Guess
from leaderboards import rating_formula, ratings
from leaderboards.models import RatedRace, Rating
from social.game_nights import absent_host
from social.game_nights.models import Night, PartyRound
from social.game_nights.standings import standings_of
from social.inbox.waiting import waiting_for
from social.races.models import Matchup
from social.rooms import presence, upkeep
from social.rooms.models import Phase, Room, Seat
from social.shared_boards import over_days
from tests.helpers import PASSWORD, Person, ist, member

# For each kind of room. `benchmarks.rooms` tries many more.
EXAMPLES = int(os.environ.get("ROOM_EXAMPLES", "6"))
NAMES = ["asha", "ben", "chen"]
KINDS = ["party", "race", "quick race", "coop", "days"]
PEOPLE = st.integers(0, 4)
STYLES = st.sampled_from(["anyone", "turns", "agreed"])
SECRET = "1234"
LIVE = [Phase.LOBBY, Phase.PLAYING]


class People(RuleBasedStateMachine):
    """Five browsers and one room. Three begin as members, and two as guests."""

    def __init__(self, kind, set_clock):
        super().__init__()
        self.kind, self.set_clock = kind, set_clock
        self.is_shared = kind in ("coop", "days")
        self.sandbox = transaction.atomic()
        self.sandbox.__enter__()
        set_clock(ist(12, 12))
        self.people = [*map(member, NAMES), Person(), Person()]
        self.accounts = [*NAMES, None, None]
        self.room = None
        self.rows = {}  # Each acknowledged row, with the browser that played it.
        self.results = {}
        self.host, self.was_on = None, False

    def teardown(self):
        transaction.set_rollback(True)
        self.sandbox.__exit__(None, None, None)

    def call(self, who, method, path, body=None):
        answer = self.people[who].send(path, body, method)
        assert answer.status_code < 500, answer.content
        return answer.json() if answer.status_code == 200 else None

    def act(self, who, action, method="post", body=None):
        return self.call(who, method, f"/rooms/{self.room}/{action}".rstrip("/"), body)

    def player_of(self, who):
        if name := self.accounts[who]:
            return Player.objects.filter(user__username=name).first()
        return Player.objects.filter(pk=self.people[who].session.get("guest")).first()

    def seats(self):
        return Seat.objects.filter(room=self.room)

    def as_host(self, action, method="post", body=None):
        hosts = self.seats().filter(host=True).values_list("player", flat=True)
        for who in range(len(self.people)):
            if (player := self.player_of(who)) and player.pk in hosts:
                self.act(who, action, method, body)
                break
        self.fix_secret()

    def fix_secret(self):
        Board.objects.playing().update(secret=SECRET)
        PartyRound.objects.filter(ended_at=None).update(secret=SECRET)

    @initialize(
        order=st.permutations(range(5)), plays=st.booleans(), is_over=st.booleans(), style=STYLES
    )
    def open_a_room(self, order, plays, is_over, style):
        kind = self.kind
        if kind == "quick race":
            self.call(order[0], "post", "/pairing")
            self.room = self.call(order[1], "post", "/pairing")["room"]["id"]
        else:
            host = min(order[:3]) if self.is_shared else order[0]
            options = {"kind": kind, "open_to_all": True, "rounds": 1, "host_plays": plays}
            if kind == "days":
                options |= {"kind": "coop", "pace": "days", "style": style}
            self.room = self.call(host, "post", "/rooms", options)["id"]
        for who in order[:4]:
            self.act(who, "join")
            self.act(who, "", "get")
        self.as_host("start")
        self.set_clock(timezone.now() + timedelta(seconds=3))
        for who in order[:4] if is_over else []:
            self.guess(who, ["1122"] * who + [SECRET])

    @rule(who=PEOPLE, action=st.sampled_from(["join", "leave", "rematch"]))
    def come_or_go(self, who, action):
        self.act(who, action)
        self.fix_secret()

    @rule(who=PEOPLE, codes=st.sampled_from([["1122"], ["1122", SECRET], [SECRET]]))
    def guess(self, who, codes):
        board = (self.act(who, "", "get") or {}).get("board")
        for code in codes if board else []:
            path, turn = f"/boards/{board['id']}/guesses", len(board["rows"]) + 1
            if not (board := self.call(who, "post", path, {"turn": turn, "code": code})):
                break
            self.rows[board["id"], turn, code] = who

    @precondition(lambda self: self.is_shared)
    @rule(who=PEOPLE, move=st.sampled_from(["proposal", "backing", "pass", "phrases"]))
    def work_together(self, who, move):
        if room := self.act(who, "", "get"):
            body = {"turn": len(room["board"]["rows"]) + 1, "code": "1122", "phrase": "idea"}
            path = f"seats/{room['teamwork']['turn'] or 0}/pass" if move == "pass" else move
            self.act(who, path, body=body)

    @precondition(lambda self: self.is_shared)
    @rule(style=STYLES, pace=st.sampled_from([None, "days"]))
    def change_the_rules(self, style, pace):
        self.as_host("teamwork", "patch", {"style": style, "pace": pace})

    @precondition(lambda self: self.is_shared)
    @rule(hours=st.sampled_from([7, 60, 73, 73, 24 * 31]), has_worker=st.booleans())
    def let_days_pass(self, hours, has_worker):
        self.set_clock(timezone.now() + timedelta(hours=hours))
        if has_worker:
            upkeep.settle_over_days()
            upkeep.clear_dead_rooms()
            assert not Room.objects.filter(due_at__lte=timezone.now()).exists()

    @rule(who=PEOPLE)
    def vanish(self, who):
        for seat in self.seats().taken().filter(player=self.player_of(who)):
            presence.lose_from_room(seat.pk, self.room)

    @rule(who=st.integers(3, 4), name=st.sampled_from(NAMES), merges=st.booleans())
    def sign_in(self, who, name, merges):
        if not self.accounts[who] and name in self.accounts:
            live = self.seats().taken().filter(room__status__in=LIVE)
            held = set(live.filter(player=self.player_of(who)))
            theirs = self.seats().filter(player__user__username=name)
            may_clash = Block.objects.exists() or theirs.exists()
            self.people[who].sign_in(name)
            self.accounts[who] = name
            if not may_clash:
                kept = self.seats().taken().filter(player=self.player_of(who))
                assert held <= set(kept)
            if merges:
                self.merge(who)

    @rule(who=st.integers(3, 4))
    def merge(self, who):
        if self.accounts[who]:
            self.people[who].merge()

    @rule(who=PEOPLE, name=st.sampled_from(NAMES))
    def block(self, who, name):
        self.call(who, "post", "/blocks", {"username": name})

    @rule(who=PEOPLE, readmits=st.booleans())
    def remove_or_readmit(self, who, readmits):
        for seat in self.seats().filter(player=self.player_of(who)):
            if readmits:
                self.as_host(f"seats/{seat.pk}/readmit")
            else:
                self.as_host(f"seats/{seat.pk}", "delete")

    @rule(order=st.sampled_from(["start", "end-round", "next", "rematch"]))
    def give_an_order(self, order):
        self.as_host(order)

    @rule(who=st.integers(0, 2))
    def delete_account(self, who):
        if name := self.accounts[who]:
            self.people[who].post("/accounts/delete/", {"password": PASSWORD})
            gone = {at for at, each in enumerate(self.accounts) if each == name}
            self.rows = {row: by for row, by in self.rows.items() if by not in gone}
            for at in gone:
                self.people[at], self.accounts[at] = Person(), None

    @precondition(lambda self: RatedRace.objects.exists())
    @rule(voided=st.booleans())
    def void_or_undo(self, voided):
        ratings.set_voided(RatedRace.objects.all(), voided=voided)

    @rule(seconds=st.sampled_from([4, 16, 61, 130, 400]), watchers=st.sets(PEOPLE, max_size=2))
    def let_time_pass(self, seconds, watchers):
        self.set_clock(timezone.now() + timedelta(seconds=seconds))
        for who in sorted(watchers):
            self.act(who, "", "get")
        upkeep.settle_overdue()

    @invariant()
    def nobody_has_two_seats(self):
        """Not even one as a member and one as the guest whom they were."""
        if not Room.objects.filter(pk=self.room, status__in=LIVE):
            return
        for who, person in enumerate(self.people):
            selves = [self.player_of(who), person.session.get("guest")]
            assert self.seats().taken().filter(player__in=filter(None, selves)).count() <= 1

    @invariant()
    def no_acknowledged_row_is_lost(self):
        stored = Guess.objects.values_list("board", "turn", "code")
        assert self.rows.keys() <= {(str(board), turn, code) for board, turn, code in stored}

    @invariant()
    def the_host_changes_only_by_the_rule(self):
        """They went, or they play in a game night that is on and were away for two minutes."""
        if not (room := Room.objects.open().filter(pk=self.room).first()):
            return
        host = room.seats.get(host=True)
        assert host.is_taken
        if self.host and (former := room.seats.taken().filter(pk=self.host.pk, host=False).first()):
            assert (room.kind, self.was_on) == ("party", True)
            assert (
                timezone.now() - min(former.last_here, self.host.last_here) >= absent_host.PATIENCE
            )
        self.host, self.was_on = host, room.status != Phase.FINISHED

    @invariant()
    def a_board_over_days_calls_only_those_it_waits_for(self):
        calls = Notice.objects.in_inbox().filter(category="turn")
        if not (room := Room.objects.over_days().filter(pk=self.room).first()):
            assert not calls
            return
        assert room.due_at <= timezone.now() + over_days.QUIET_UNTIL_CLOSED
        called = [call.guest or call.user.player for call in calls]
        assert len(called) == len(set(called))
        for player in called:
            [item] = waiting_for(player).items
            assert item.your_turn
        seated = self.seats().taken()
        if room.teamwork.style == "turns" and room.status == Phase.PLAYING:
            holder = seated.get(pk=room.teamwork.turn_id)
            if seated.count() > 1 and room.teamwork.turn_ends_at > timezone.now():
                assert called == [holder.player]

    @invariant()
    def no_finished_result_changes(self):
        found = {
            night.pk: [(s.seat, s.rank, s.score, s.seconds) for s in standings_of(night)]
            for night in Night.objects.over()
        }
        for seat in self.seats().exclude(board=None):
            matchup = Matchup.objects.filter(room=seat.room_id).first()
            shared = seat.board.player_id is None and seat.board.is_over and seat.board.status
            if outcome := matchup.outcome_of(seat) if matchup else shared:
                found[seat.pk, seat.board_id] = outcome
        found |= {side.pk: (side.score, side.change) for side in RatedRace.objects.all()}
        for key in found.keys() & self.results.keys():
            assert found[key] == self.results[key]
        nights = Night.objects.filter(room=self.room)
        assert nights.count() >= self.results.get("nights", 0)
        self.results |= found
        self.results["nights"] = nights.count()

    @invariant()
    def a_rating_is_the_sum_of_the_races_that_stand(self):
        for rating in Rating.objects.all():
            standing = RatedRace.objects.filter(user=rating.user_id, voided=False)
            expected = rating_formula.START + sum(side.change for side in standing)
            assert rating.value == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@override_settings(RATE_LIMITS=False)
def test_rooms_hold_whatever_people_do_in_whatever_order(db, set_clock, kind):
    chosen = settings(
        max_examples=EXAMPLES, stateful_step_count=20, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: People(kind, set_clock), settings=chosen)
