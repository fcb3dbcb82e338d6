"""The day's e-mail, through a real mail server."""

import email
import email.policy
import re
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.test import Client

from hosting.local.ports import LOOPBACK, free_port
from moderation.actions.members import suspend
from moderation.models import MailFailure
from notifications import emails
from notifications.models import Delivery, Subscriber
from tests.helpers import interleaved, ist
from tests.notifications.events import choose, give_turn


class Mailbox:
    def __init__(self):
        self.letters, self.raw, self.answers = [], [], []

    async def handle_DATA(self, server, session, envelope):
        if self.answers:
            return self.answers.pop(0)
        self.raw.append(envelope.content)
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"


@pytest.fixture
def mailbox(settings, friend):
    """The friend's, who has asked for e-mail over HTTPS."""
    EmailAddress.objects.create(user=friend.user, email="friend@example.com", verified=True)
    assert friend.send("/notifications", {"email": True}, "patch", secure=True).status_code == 200
    server = Controller(Mailbox(), LOOPBACK, free_port(), server_hostname="mail")
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = LOOPBACK, server.port
    with ExitStack() as running:
        server.start()
        running.callback(server.stop)
        yield server.handler


def test_there_is_one_a_day_with_what_is_still_unseen(owner, friend, mailbox, work):
    seen, unseen = give_turn(owner, friend), give_turn(owner, friend)
    work(minutes=59)
    friend.get(f"/rooms/{seen['id']}/")
    work(minutes=1)
    [letter] = mailbox.letters
    assert letter["To"] == "friend@example.com"
    assert letter["Subject"] == "Code Breaker: owner played a row. It is your turn."
    assert re.findall(r"https://testserver/rooms/(\S+)/", letter.get_content()) == [unseen["id"]]

    friend.send("/settings", {"language": "hi"}, "patch")
    give_turn(owner, friend)
    give_turn(owner, friend)
    for moment in ist(12, 20), ist(13, 6, 59):
        work(moment)
        assert len(mailbox.letters) == 1
    work(ist(13, 7))
    assert mailbox.letters[1].get_content().count("बारी") == 2


def test_at_night_only_a_reminder_for_that_hour_is_mailed(owner, friend, mailbox, work, set_clock):
    set_clock(ist(12, 20, 30))
    give_turn(owner, friend)
    work(hours=1)
    assert mailbox.letters == []
    friend.get("/inbox/")
    choose(friend, switches={"daily": True}, reminder_hour=6)
    work(ist(13, 6))
    assert [each["Subject"].strip() for each in mailbox.letters] == [
        "Code Breaker: Today’s code is waiting for you."
    ]


def test_one_click_unsubscribes_with_no_cookie(owner, friend, mailbox, work):
    Subscriber.objects.update(site=f"https://{'long.' * 12}example.com")
    give_turn(owner, friend)
    work(hours=1)
    assert mailbox.letters[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, path = re.search(rb"List-Unsubscribe:\s+<(https://.+?(/\S+))>", mailbox.raw[0]).groups()
    assert link.decode() in mailbox.letters[0].get_content()
    stranger, path = Client(enforce_csrf_checks=True), path.decode()
    assert "Stop these e-mails" in stranger.get(path).text
    assert friend.read("/notifications")["email"]

    give_turn(owner, friend)
    response = Client(enforce_csrf_checks=True).post(path, {"List-Unsubscribe": "One-Click"})
    assert response.status_code == 200
    assert "no more of these" in response.text
    work(days=1)
    assert (len(mailbox.letters), friend.read("/notifications")["email"]) == (1, False)


def test_only_a_confirmed_address_can_ask(owner, guest):
    EmailAddress.objects.create(user=owner.user, email="owner@example.com", primary=True)
    for person in owner, guest:
        refusal = person.send("/notifications", {"email": True}, "patch")
        assert refusal.json()["error"] == "no_confirmed_address"


@pytest.mark.parametrize("change", ["address removed", "suspended"])
def test_none_goes_to_a_former_address_or_the_suspended(friend, moderator, mailbox, work, change):
    choose(friend, switches={"daily": True})
    if change == "suspended":
        suspend(moderator.user, friend.user, "Rude", 7)
    else:
        EmailAddress.objects.all().delete()
    work(ist(12, 18))
    assert (mailbox.letters, Delivery.objects.count()) == ([], 0)


@pytest.mark.parametrize(("fault", "today"), [("down", 1), ("451 Later", 1), ("554 Never", 0)])
def test_a_passing_fault_is_tried_again(owner, friend, mailbox, settings, work, fault, today):
    port = settings.EMAIL_PORT
    if fault == "down":
        settings.EMAIL_PORT = free_port()
    else:
        mailbox.answers.append(fault)
    give_turn(owner, friend)
    work(hours=1)
    assert (mailbox.letters, MailFailure.objects.get().times) == ([], 1)
    settings.EMAIL_PORT = port
    work(minutes=10)
    work(minutes=10)
    assert len(mailbox.letters) == today


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_one(owner, friend, mailbox, set_clock):
    give_turn(owner, friend)
    set_clock(ist(12, 13))
    interleaved(emails.send_one, emails.send_one, after='FROM "accounts_notice"')
    assert len(mailbox.letters) == 1
