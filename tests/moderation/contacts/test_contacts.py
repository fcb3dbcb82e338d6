from datetime import timedelta

from moderation import contacts, tasks
from moderation.models import Contact, Report
from social.rooms import upkeep
from social.rooms.models import Room
from tests.helpers import befriend, ist, share_board
from tests.moderation.acts import page_of, report


def react(person, room, times=1, kind="reaction", what="😅"):
    own = next(seat for seat in person.see(room)["players"] if seat["you"])
    for _ in range(times):
        contacts.count_gesture(own["seat"], kind, what)


def test_a_report_shows_what_each_sent_while_the_other_was_there(
    moderator, owner, friend, outsider
):
    befriend(friend, outsider)
    room = share_board(friend, outsider)
    react(friend, room, 5, what="🎉")
    for _ in range(2):
        assert friend.act(room, "invitations", {"username": "owner"}).status_code == 200
    owner.act(room, "join")
    react(friend, room, 3)
    react(owner, room, kind="phrase", what="wait")
    react(outsider, room, what="🤔")
    owner.send("/blocks", {"username": "friend"})
    report(owner, "friend", "harassment")
    page = moderator.get(page_of(Report.objects.get())).text
    for fact in "😅 × 3", "invitation × 2", "“Wait a moment.” × 1", "friend request × 1":
        assert fact in page
    assert room["code"] in page
    assert "owner blocks friend" in page
    assert not any(emoji in page for emoji in "🎉🤔")


def test_a_shared_room_outlives_its_deletion_but_not_the_limit(
    moderator, owner, outsider, set_clock
):
    room = owner.host()
    outsider.act(room, "join")
    report(owner, "outsider", "harassment")
    assert owner.download()["sent_to_others"] == outsider.download()["sent_to_others"] == []
    for days in 1, 29:
        set_clock(ist(12, 12) + timedelta(days=days))
        upkeep.clear_dead_rooms()
        tasks.forget_old_contacts()
    assert not Room.objects.exists()
    assert room["code"] in moderator.get(page_of(Report.objects.get())).text
    set_clock(ist(12, 12) + timedelta(days=30))
    tasks.forget_old_contacts()
    assert not Contact.objects.exists()


def test_a_merge_adds_up_counts_and_drops_what_one_sent_oneself(guest, owner, outsider):
    room = outsider.host()
    for rival in guest, owner:
        rival.act(room, "join")
        react(outsider, room, 2)
        react(rival, room)
        rival.act(room, "leave")
    own_room = owner.host()
    guest.act(own_room, "join")
    react(guest, own_room)
    guest.sign_in("owner")
    guest.merge()
    counts = Contact.objects.values_list("sender__user__username", "times")
    assert sorted(counts) == [("outsider", 4), ("owner", 2)]
    assert [sent["what"] for sent in owner.download()["sent_to_others"]] == ["😅"]
