"""Notifications in a browser. Its link to a push service is replaced by the one on loopback."""

# ruff: noqa: F811

import json

import pytest
from playwright.sync_api import expect

from notifications.models import Subscriber, Subscription
from notifications.web_push import signing_key
from tests.browser.tab import DESKTOP, look
from tests.helpers import Server, wait_for
from tests.notifications.conftest import service, start_service, work  # noqa: F401
from tests.notifications.events import choose
from tests.social.shared_boards.test_over_days import open_board

PAGE = "/settings/notifications/"
OWN_PUSH_SERVICE = """
  const subscription = { ...%s, unsubscribe: async () => localStorage.removeItem("pushed") };
  subscription.toJSON = () => ({ endpoint: subscription.endpoint, keys: subscription.keys });
  PushManager.prototype.getSubscription = async () => (localStorage.pushed ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.pushed = applicationServerKey;
    return subscription;
  };
"""
# Chromium's headless shell has no tray and always denies permission. Full Chromium needs neither.
PERMISSION = "Object.defineProperty(Notification, 'permission', { value: '%s' })"
TRAY = """() => {
  if (Notification.permission === "granted") return;
  const tray = new Map();
  registration.showNotification = async (title, shown) => tray.set(shown.tag, shown);
  registration.getNotifications = async () => [...tray.values()].map((n) => ({ ...n, close() {} }));
}"""
SHOWN = """async () => (await registration.getNotifications()).map(
  ({ body, silent }) => [body, Boolean(silent)]
)"""
# A browser lets a worker open a window only after a real tap, which no test can give.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((opened) => {
    clients.openWindow = async (address) => opened(address);
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  });
}"""
IPHONE = {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)", "has_touch": True}


@pytest.fixture
def own_server(server, clock_file, service):
    with Server(clock_file, CODEBREAKER_PUSH_SERVICES=service.name) as own:
        yield own


def test_from_the_offer_after_a_first_turn_to_a_tap_on_the_next(
    new_tab,
    own_server,
    owner,
    friend,
    service,
    work,
):
    room, phone = open_board(owner, friend), service.new_browser(signing_key().public_key)
    path = f"/rooms/{room['id']}/"
    choose(owner, switches={"result": True})  # The offer must turn on what it promises.
    tab = new_tab(
        base_url=own_server.url,
        service_workers="allow",
        permissions=["notifications"],
        timezone_id="Asia/Dubai",
    )
    tab.page.context.add_init_script(OWN_PUSH_SERVICE % json.dumps(phone.subscription))
    tab.page.context.add_init_script(PERMISSION % "granted")
    tab.be(owner).visit(path).expect_text("It is your turn.")
    expect(tab.button("Notify me")).to_be_hidden()
    tab.guess("5566")
    tab.expect_text("Hear when it is your turn?")
    look(tab, "offer")
    tab.button("Notify me").dblclick()
    tab.expect_text("Notifications are on.")
    look(tab, "offer-taken")
    assert tab.page.evaluate("localStorage.pushed") == phone.site_key
    assert Subscriber.objects.get().time_zone == "Asia/Dubai"

    tab.link("Settings").click()
    expect(tab.page.get_by_label("To this device")).to_be_checked()
    tab.page.get_by_label("Remind me at").select_option("8")
    expect(tab.status).to_have_attribute("data-state", "saved")
    expect(tab.page.get_by_label("I have not played the daily yet")).to_be_checked()
    look(tab, "notifications")

    work(minutes=5)
    friend.guess(room["board"], 2, "1111")
    work(minutes=2)
    [message] = phone.messages
    del message["headers"]
    [worker] = tab.page.context.service_workers
    worker.evaluate(TRAY)
    tab.devtools.send("ServiceWorker.enable")

    def deliver(**changes):
        address = {"origin": own_server.url, "registrationId": "0"}
        data = json.dumps(message | changes)
        tab.devtools.send("ServiceWorker.deliverPushMessage", address | {"data": data})

    text = "friend played a row. It is your turn."
    for changes, is_silent in [
        ({"quiet": None}, False),
        ({"quiet": None}, True),  # It is a repeat.
        ({"quiet": None, "id": 0}, False),
        ({"quiet": [0, 24]}, True),
    ]:
        deliver(**changes)
        wait_for(lambda expected=[[text, is_silent]]: worker.evaluate(SHOWN) == expected)
    assert worker.evaluate(TAP) == own_server.url + path

    tab.page.get_by_label("To this device").uncheck()
    tab.expect_text("Nothing will come to this device")
    assert not Subscription.objects.exists()


def test_the_page_says_why_push_cannot_work(new_tab, owner, friend):
    for script, options, why in [
        (
            "Object.defineProperty(window, 'isSecureContext', { value: false })",
            {},
            "only on an https:// address",
        ),
        (
            PERMISSION % "denied",
            {"viewport": DESKTOP},
            "are blocked",
        ),
        ("delete window.PushManager", {}, "This browser cannot show"),
        ("delete window.PushManager", IPHONE, "first add Code Breaker to your Home Screen"),
    ]:
        tab = new_tab(**options)
        tab.page.context.add_init_script(script)
        tab.be(friend).visit(PAGE).expect_text(why)
        expect(tab.page.get_by_label("To this device")).to_be_disabled()
        look(tab, f"no-push-{why.split()[0]}")
    tab.expect_text("In Safari, tap Share.")

    assert owner.act(owner.host(), "invitations", {"username": "friend"}).status_code == 200
    expect(tab.visit("/inbox/").link("Show me how")).to_be_visible()
    look(tab, "offer-in-inbox")
    tab.page.locator("[data-push-offer]").get_by_label("Dismiss").click()
    tab.page.reload(wait_until="networkidle")
    expect(tab.link("Show me how")).to_be_hidden()
