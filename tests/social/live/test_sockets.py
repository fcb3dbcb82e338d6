import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from socket import SHUT_RDWR
from uuid import UUID

import pytest
from autobahn.exception import Disconnected
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import Friendship, User
from accounts.socket_sessions import socket_sessions
from moderation.models import Contact
from social.live import broadcasts
from social.live.batches import Batcher
from social.live.broadcaster import Broadcaster
from social.live.feeds import Subscription
from social.live.limits import OPEN_PER_SESSION
from social.rooms.consumer import RoomConsumer
from social.rooms.feed import RoomFeed
from social.rooms.models import Seat
from social.rooms.presence import IN_ROOM
from tests.helpers import Person, Server, ist, share_board, start_race, wait_for
from tests.social.clubs.helpers import new_class, open_room
from tests.social.conftest import PATIENCE


@pytest.fixture
def room(server, owner, friend):
    return share_board(owner, friend)


def test_players_on_different_daphne_processes_see_each_other(
    listen, owner, friend, room, clock_file
):
    with Server(clock_file) as second:
        hosts, visitors = listen(owner, room), listen(friend, room, via=second)
        for socket in hosts, visitors:
            socket.room_where(lambda room: all(player["online"] for player in room["players"]))
        visitors.say(type="draft", pegs="12--")
        assert hosts.next("draft")["pegs"] == "12--"
        hosts.say(type="reaction", emoji="👏")
        assert visitors.next("reaction")["emoji"] == "👏"
        assert wait_for(Contact.objects.filter(what="👏").first).sender == owner.user.player
        visitors.connection.close()
        hosts.room_where(lambda room: not room["players"][1]["online"])


def test_the_heartbeat_catches_a_dropped_message(listen, owner, friend, room, monkeypatch):
    socket = listen(owner, room)
    socket.next("heartbeat")
    monkeypatch.setattr(broadcasts.breaker, "allows_call", lambda: False)
    friend.play_in(room, "1122")
    caught_up = socket.room_where(lambda room: room["board"]["rows"])
    assert socket.next("heartbeat")["version"] == caught_up["version"]


def test_no_frame_of_a_race_holds_the_rivals_colours_or_a_live_secret(listen, owner, set_clock):
    guest = Person()
    room = start_race(owner, guest, "645312", "hard")
    set_clock(ist(12, 12, 1))
    hosts, guests = listen(owner, room), listen(guest, room)
    hosts.say(type="draft", pegs="654321")
    assert hosts.next("error")["error"] == "not_allowed"
    owner.play_in(room, "654321", "645312")
    guests.room_where(lambda room: len(room["players"][0]["clues"]) == 2)
    assert "645312" not in "".join(guests.frames)
    guest.give_up(guest.see(room)["board"])
    guests.room_where(lambda room: room["board"]["secret"])
    assert "654321" not in "".join(guests.frames)


def test_outsiders_foreign_origins_and_unknown_paths_are_refused(listen, owner, outsider, room):
    attempts = [
        lambda: listen(outsider, room),
        lambda: listen(Person(), room),
        lambda: listen(Person(), path="/ws/inbox"),
        lambda: listen(owner, room, origin="https://elsewhere.test"),
        lambda: listen(owner, room, origin="http://127.0.0.1:1"),
        lambda: listen(owner, room, origin=None),
        lambda: listen(owner, path="/ws/rooms/nonsense"),
    ]
    for attempt in attempts:
        with pytest.raises(InvalidStatus, match="403"):
            attempt()


def test_bad_messages_are_refused_and_disturb_nobody(listen, owner, friend, room):
    bystander, sender = listen(owner, room), listen(friend, room)
    bad = ["{", "[]", "null", b"\x00", "[" * 4000, '{"type": "changed"}']
    bad += ['{"type": "reaction", "emoji": "hello"}', '{"type": "draft", "pegs": "<b>1"}']
    for message in bad:
        sender.connection.send(message)
        assert sender.next("error")["error"] == "malformed"
    sender.connection.send("x" * 4097)
    assert sender.closing_code() in (1009, None)

    flooder = listen(friend, room)
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(200):
            flooder.say(type="reaction", emoji="🎉")
        flooder.until(lambda message: False)
    assert closed.value.rcvd.code == 4429

    friend.play_in(room, "1122")
    bystander.room_where(lambda room: room["board"]["rows"])
    assert sum('"reaction"' in frame for frame in bystander.frames) < 10
    assert not any('"error"' in frame for frame in bystander.frames)


@pytest.mark.parametrize("how", ["remove", "block", "sign out", "change password"])
def test_losing_access_closes_an_open_socket(listen, owner, friend, room, how):
    socket = listen(friend, room)
    socket.next("room")
    if how == "sign out":
        friend.post("/accounts/logout/")
    elif how == "change password":
        friend.user.set_unusable_password()
        friend.user.save()
    else:
        owner.post("/friends/", {"action": how, "username": "friend"})
    owner.play_in(room, "6161")
    assert socket.closing_code() == 4403
    assert not any('"6161"' in frame for frame in socket.frames)


def test_requests_and_invitations_reach_an_online_member(listen, owner, friend, outsider):
    assert not owner.read("/friends")["friends"][0]["online"]
    socket = listen(friend, path="/ws/inbox")
    socket.next("inbox")
    assert owner.read("/friends")["friends"][0]["online"]
    outsider.ask("friend")
    assert socket.next("inbox")["inbox"]["requests"] == ["outsider"]
    owner.act(owner.host(), "invitations", {"username": "friend"})
    assert socket.next("inbox")["inbox"]["invitations"][0]["sender"] == "owner"


def test_a_password_changed_elsewhere_closes_a_socket_at_its_heartbeat(listen, owner, room):
    socket = listen(owner, room)
    socket.next("room")
    User.objects.filter(pk=owner.user.pk).update(password="another hash")
    assert socket.closing_code() == 4403


def test_the_heartbeat_settles_an_overdue_race(listen, owner, friend, set_clock):
    socket = listen(owner, start_race(owner, friend))
    socket.next("room")
    set_clock(ist(12, 13))
    assert socket.room_where(lambda room: room["outcome"])["outcome"] == "draw"


def test_one_browser_cannot_hold_any_number_of_sockets(listen, owner, friend, room):
    held = [listen(owner, room) for _ in range(OPEN_PER_SESSION)]
    with pytest.raises(InvalidStatus):
        listen(owner, room)
    assert listen(friend, room).next("room")
    held[0].connection.close()
    held[1].next("heartbeat")
    assert listen(owner, room).next("room")


def test_a_heartbeat_takes_as_few_queries_for_many_sockets_as_for_one(
    db, django_assert_num_queries, set_clock
):
    feed, watches = RoomFeed(), []
    for guest in [Person() for _ in range(8)]:
        room_id = UUID(guest.host()["id"])
        [visit] = socket_sessions([guest.session.session_key]).values()
        watch = Subscription(visit, room_id)
        watch.latest = feed.read([watch])[watch]
        watches.append(watch)
    (newcomer := Person()).act({"id": room_id}, "join")
    newcomer.get(f"/api/rooms/{room_id}")
    with django_assert_num_queries(4):  # Two of them are a savepoint.
        assert feed.find_behind(watches) == [watches[-1]]
    watch.latest = feed.read([watch])[watch]
    assert feed.find_behind(watches) == []
    set_clock(timezone.now() + IN_ROOM)  # The newcomer has no socket, so they are now away.
    assert feed.find_behind(watches) == [watches[-1]]


def test_many_rooms_are_read_in_as_few_queries_as_one(db, django_assert_num_queries):
    def watch_a_race():
        host = Person()
        room = host.host()
        Person().act(room, "join")
        [visit] = socket_sessions([host.session.session_key]).values()
        return Subscription(visit, UUID(room["id"]))

    watches = [watch_a_race() for _ in range(5)]
    RoomFeed().read(watches)
    with CaptureQueriesContext(connection) as for_one:
        RoomFeed().read(watches[:1])
    with django_assert_num_queries(len(for_one)):
        seen = RoomFeed().read(watches)
    assert [UUID(seen[watch]["id"]) for watch in watches] == [w.room_id for w in watches]


def test_sockets_that_ask_together_share_a_trip_but_not_a_fault():
    trips = []

    def divide(numbers):
        trips.append(numbers)
        return {number: 12 // number for number in numbers if number != 5}

    async def ask_together():
        batcher = Batcher(divide)
        asks = (batcher.ask(keys) for keys in ([1, 2], [0], [3, 5]))
        return await asyncio.gather(*asks, return_exceptions=True)

    first, fault, last = ThreadPoolExecutor(1).submit(asyncio.run, ask_together()).result()
    assert trips[0] == [1, 2, 0, 3, 5]
    assert (first, type(fault), last) == ({1: 12, 2: 6}, ZeroDivisionError, {3: 4})


def test_a_trip_that_is_held_up_does_not_hold_up_the_next():
    set_out, released = threading.Event(), threading.Event()

    def echo(keys):
        if keys == ["slow"]:
            set_out.set()
            assert released.wait(PATIENCE)
        return {key: key for key in keys}

    async def overtake():
        batcher = Batcher(echo)
        slow = asyncio.create_task(batcher.ask(["slow"]))
        await asyncio.to_thread(set_out.wait)
        quick = await batcher.ask(["quick"])
        released.set()
        return quick | await slow

    answers = ThreadPoolExecutor(1).submit(asyncio.run, overtake()).result()
    assert list(answers) == ["quick", "slow"]


@pytest.mark.parametrize("fault", [Disconnected, RuntimeError])
def test_one_failing_socket_does_not_stop_the_heartbeats_of_others(monkeypatch, fault):
    monkeypatch.setattr(RoomFeed, "heartbeat_seconds", 0)
    monkeypatch.setattr(Broadcaster, "_find_behind", lambda self, subscriptions: set())
    broadcaster = Broadcaster(RoomFeed())

    def plug_in(send):
        socket = RoomConsumer()
        socket.base_send, socket.is_open = send, True
        socket.subscription = Subscription(None, last_sent={"version": 1})
        broadcaster.add(socket)

    async def refuse(message):
        raise fault

    async def hear_two_beats():
        heard = asyncio.Queue()
        plug_in(heard.put)
        plug_in(refuse)
        return [(await asyncio.wait_for(heard.get(), PATIENCE))["text"] for _ in range(2)]

    beats = ThreadPoolExecutor(1).submit(asyncio.run, hear_two_beats()).result()
    assert list(map(json.loads, beats)) == [{"type": "heartbeat", "version": 1}] * 2


def test_a_newcomer_is_sent_the_drafts_already_placed(listen, owner, friend):
    room = share_board(owner, friend)
    friend.see(room)  # As their page does, before it opens its socket.
    host = listen(owner, room)
    host.say(type="draft", pegs="12--")
    placed = host.next("draft")
    assert listen(friend, room).next("draft") == placed


def test_a_snapshot_may_be_larger_than_what_a_browser_may_send(listen, owner):
    others = User.objects.bulk_create(
        User(username=f"{number:020}", skeleton=number) for number in range(200)
    )
    Friendship.objects.bulk_create(Friendship(sender=each, receiver=owner.user) for each in others)
    assert len(listen(owner, path="/ws/inbox").next("inbox")["inbox"]["requests"]) == 200


def test_a_phrase_or_a_point_is_passed_on_but_never_free_text(listen, owner, friend, room):
    sender, hearer = listen(owner, room), listen(friend, room)
    sender.say(type="phrase", phrase="meet me outside")
    assert sender.next("error")["error"] == "malformed"
    sender.say(type="phrase", phrase="wait", text="meet me outside")
    sender.say(type="point", turn=1, place=2)
    assert hearer.next("phrase").keys() == {"type", "phrase", "seat"}
    assert hearer.next("point")["place"] == 2


def test_a_socket_that_is_cut_off_is_told_from_one_that_is_closed(listen, owner, friend, room):
    closed, cut_off = listen(owner, room), listen(friend, room)
    closed.next("heartbeat")  # By then no read is on its way, which would count as being here.
    closed.connection.close()
    cut_off.room_where(lambda seen: not seen["players"][0]["online"])
    cut_off.connection.socket.shutdown(SHUT_RDWR)
    wait_for(lambda: Seat.objects.filter(host=False, seen_at=F("active_at") - IN_ROOM).exists())
    assert Seat.objects.get(host=True).seen_at is None


def test_a_class_room_is_shut_to_sockets_from_outside_and_to_a_pupil_who_is_moved(
    listen, owner, outsider, guest
):
    club, (asha,) = new_class(owner, "Asha")
    other, (dev,) = new_class(owner, "Dev", name="4A")
    room = open_room(owner, club)
    for visitor in outsider, guest, dev:
        with pytest.raises(InvalidStatus):
            listen(visitor, room)
    asha.act(room, "join")
    socket = listen(asha, room)
    assert "Asha" in [player["name"] for player in socket.next("room")["room"]["players"]]
    owner.post(f"{club['url']}pupils/{asha.user.pk}/", {"action": "move", "to": other["id"]})
    assert socket.closing_code() == 4403
