import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts import notices
from accounts.models import Notice, User
from accounts.models.notices import KINDS, SENDER
from moderation.actions import notice_kinds
from social.challenges import challenges
from tests.helpers import PASSWORD, befriend, member
from tests.social.inbox.lines import inbox_of, waiting_for


def badge_of(person):
    count = len(person.read("/inbox")["lines"])
    shown = re.search(r"data-inbox-badge[^>]*>\s*<span>(\d+)", person.get("/help/").text)
    assert int(shown[1]) == count
    return count


def invite(host, name="friend", **options):
    room = host.send("/rooms", {"kind": "race"} | options).json()
    host.act(room, "invitations", {"username": name})
    return room


def test_the_badge_counts_what_is_new_or_still_needs_an_answer(owner, friend, outsider):
    outsider.ask("owner")
    notices.notify(owner.user, notice_kinds.REPORT_HANDLED)
    assert badge_of(owner) == 2
    page = owner.get("/inbox/").text
    assert "outsider</bdi> wants to be your friend." in page
    assert "friend</bdi> is now your friend." in page
    assert badge_of(owner) == 1
    owner.ask("outsider")
    assert (badge_of(owner), badge_of(outsider)) == (0, 1)


@pytest.mark.parametrize("end", ["joined", "declined", "closed", "unfriended"])
def test_an_invitation_leaves_the_inbox_however_it_ends(owner, friend, sent, end):
    room = invite(owner)
    owner.act(room, "invitations", {"username": "friend"})
    assert sent == [("friend", "invited_to_race")]
    assert inbox_of(friend) == ["owner challenges you to a race."]
    assert waiting_for(friend) == [("invitation", True)]
    line = Notice.objects.get(kind="invited_to_race").pk
    {
        "joined": lambda: friend.act(room, "join"),
        "declined": lambda: friend.post(f"/inbox/{line}/decline/"),
        "closed": lambda: owner.act(room, "leave"),
        "unfriended": lambda: friend.send("/friends/owner", method="delete"),
    }[end]()
    assert (inbox_of(friend), waiting_for(friend)) == ([], [])


def test_an_upgrade_gives_a_line_to_what_was_already_waiting(owner, friend, outsider):
    migration = import_module("social.migrations.0020_fill_inboxes")
    outsider.ask("friend")
    invite(owner)
    before = [(line["text"], line["link"]) for line in friend.download()["inbox"]]
    migration.remove_lines(apps, None)
    assert not Notice.objects.exists()
    migration.add_lines(apps, None)
    assert [(line["text"], line["link"]) for line in friend.download()["inbox"]] == before
    assert len(before) == 2


def test_nobody_else_can_decline_a_line(owner, friend, outsider):
    invite(owner)
    outsider.post(f"/inbox/{Notice.objects.get(kind='invited_to_race').pk}/decline/")
    assert len(inbox_of(friend)) == 1


def test_a_line_follows_its_senders_name_and_goes_with_their_account(owner, outsider):
    outsider.ask("owner")
    User.objects.filter(username="outsider").update(username="renamed")
    assert inbox_of(owner) == ["renamed wants to be your friend."]
    assert [line["text"] for line in owner.download()["inbox"]] == inbox_of(owner)
    outsider.post("/accounts/delete/", {"password": PASSWORD})
    assert not Notice.objects.exists()


def test_a_request_is_unseen_until_the_inbox_is_opened(owner, outsider):
    outsider.ask("owner")
    owner.read("/inbox")
    assert Notice.objects.unseen().exists()
    owner.get("/inbox/")
    assert not Notice.objects.unseen().exists()


def test_results_are_few_and_do_not_stay(owner, outsider, set_clock):
    for number in range(notices.MOST_RESULTS + 2):
        sender = outsider.user.player
        notices.notify(owner.user, challenges.NOT_CRACKED, sender=sender, link=f"/{number}/")
    assert (Notice.objects.count(), Notice.objects.first().link) == (notices.MOST_RESULTS, "/2/")
    set_clock(timezone.now() + notices.RESULTS_KEPT_FOR + timedelta(seconds=1))
    assert inbox_of(owner) == []
    notices.purge_expired()
    assert not Notice.objects.exists()


@pytest.mark.parametrize("language", ["en-gb", "hi"])
def test_every_line_names_its_sender(language):
    """Those to staff come from the site itself."""
    with translation.override(language):
        for kind in KINDS.values():
            if kind.category not in (None, "report", "fault"):
                assert SENDER in Notice(kind=kind.name, count=2).wording


def test_play_and_the_inbox_ask_no_more_of_the_database_for_more_that_is_waiting(owner):
    def send_one_of_each(name):
        befriend(other := member(name), owner)
        board = other.send("/rooms", {"kind": "coop", "pace": "days", "style": "turns"}).json()
        owner.act(board, "join")
        other.play_in(board, "1111")
        other.send("/matches", {"username": "owner"})
        other.send("/challenges", {"code": "1122", "to": "owner"})
        invite(other, "owner")

    def queries():
        for path in (paths := ["/api/waiting", "/games/", "/inbox/"]):
            owner.get(path)
        with CaptureQueriesContext(connection) as made:
            assert [owner.get(path).status_code for path in paths] == [200] * 3
        return len(made)

    send_one_of_each("asha")
    with_few = queries()
    send_one_of_each("ben")
    send_one_of_each("chen")
    assert (len(waiting_for(owner)), queries()) == (12, with_few)
