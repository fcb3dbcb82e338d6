"""A browser's subscription through signing in and out, merging, the download and erasure."""

import pytest

from moderation.actions.members import lift_suspension, suspend
from notifications import subscribers, tasks
from notifications.models import Delivery, Subscriber, Subscription
from tests.helpers import PASSWORD, Person, ist
from tests.notifications.events import choose, give_turn

NEW_PASSWORD = {"oldpassword": PASSWORD, "password1": "ten new pegs", "password2": "ten new pegs"}


def device_of(name):
    device = Person()
    device.sign_in(name)
    return device


@pytest.mark.parametrize(
    "way", ["off", "off by endpoint", "here", "elsewhere", "password", "suspension", "deletion"]
)
def test_every_way_of_signing_out_ends_that_browsers(owner, friend, moderator, service, work, way):
    phone, laptop = device_of("friend"), device_of("friend")
    browser = service.subscribe(phone)
    give_turn(owner, friend)

    def suspend_briefly():
        suspend(moderator.user, friend.user, "Rude", 1)
        lift_suspension(moderator.user, friend.user, "Sorry")

    {
        "off": lambda: phone.delete("/api/push"),
        "off by endpoint": lambda: laptop.send("/push", browser.subscription, "delete"),
        "here": lambda: phone.post("/accounts/logout/"),
        "elsewhere": lambda: laptop.post("/accounts/devices/sign-out/"),
        "password": lambda: laptop.post("/accounts/password/change/", NEW_PASSWORD),
        "suspension": suspend_briefly,
        "deletion": lambda: laptop.post("/accounts/delete/", {"password": PASSWORD}),
    }[way]()
    work()
    assert browser.tried == []
    assert (Subscription.objects.count(), Delivery.objects.count()) == (0, 0)


def test_the_browser_that_stays_signed_in_keeps_its_own(owner, friend, service, work):
    phone, laptop = device_of("friend"), device_of("friend")
    kept, ended = service.subscribe(phone), service.subscribe(laptop)
    assert phone.post("/accounts/password/change/", NEW_PASSWORD).status_code == 302
    give_turn(owner, phone)
    work()
    assert (len(kept.messages), ended.tried) == (1, [])


def test_forgetting_a_device_forgets_its_guests_notifications(guest, service):
    service.subscribe(guest)
    guest.post("/accounts/forget/")
    assert (Subscriber.objects.count(), Subscription.objects.count()) == (0, 0)


def test_a_guest_who_signs_up_keeps_them(owner, guest, service, work):
    browser = service.subscribe(guest)
    guest.sign_up("newcomer")
    owner.ask("newcomer")
    work()
    assert browser.texts == ["owner wants to be your friend."]


@pytest.mark.parametrize("has_chosen", [False, True])
def test_a_guests_browser_becomes_a_members_only_by_a_merge(
    owner, friend, guest, service, work, has_chosen
):
    if has_chosen:
        choose(friend, switches={"turn": True})
    browser = service.subscribe(guest)
    choose(guest, switches={"daily": True})
    guest.sign_in("friend")
    give_turn(owner, friend)
    work(ist(12, 18))
    assert (browser.tried, guest.read("/notifications")["endpoint"]) == ([], None)
    guest.merge()
    give_turn(owner, friend)
    work()
    assert len(browser.messages) == 1
    assert guest.read("/notifications")["switches"]["daily"] is not has_chosen


def test_a_browser_has_one_subscription_and_one_owner(owner, friend, service):
    service.subscribe(owner)
    latest = service.subscribe(owner).subscription
    owner.send("/push", latest)
    friend.send("/push", latest, "delete")
    assert [each.endpoint for each in Subscription.objects.all()] == [latest["endpoint"]]
    friend.send("/push", latest)
    assert Subscription.objects.get().subscriber.player == friend.user.player


def test_one_browser_too_many_pushes_out_the_oldest(owner, service):
    devices = [device_of("owner") for _ in range(subscribers.MOST_BROWSERS + 1)]
    for device in devices:
        service.subscribe(device)
    are_on = [bool(device.read("/notifications")["endpoint"]) for device in devices]
    assert are_on == [False] + [True] * subscribers.MOST_BROWSERS


def test_what_has_ended_is_purged_though_nothing_is_sent(owner, friend, service, set_clock):
    service.subscribe(device_of("owner"))
    service.subscribe(friend)
    give_turn(owner, friend)
    owner.post("/accounts/devices/sign-out/")
    set_clock(ist(16, 12))
    tasks.purge_ended_notifications()
    assert Subscription.objects.get().subscriber.player == friend.user.player
    assert not Delivery.objects.exists()


def test_the_download_has_the_choices_but_no_browsers_secrets(owner, service):
    service.subscribe(owner, time_zone="Europe/Paris")
    saved = owner.download()["notifications"]
    assert saved["time_zone"] == "Europe/Paris"
    assert saved["browsers"] == [
        {"device": "", "service": service.name, "created_at": "2031-03-12T06:30:00Z"}
    ]
