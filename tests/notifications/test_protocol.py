"""What the site sends to a push service, where it will send, and what it makes of each answer."""

import os

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ImproperlyConfigured
from django.utils.http import http_date

from hosting import env
from notifications import web_push
from notifications.models import Delivery, SigningKey, Subscription
from tests.helpers import ist
from tests.notifications.events import give_turn
from tests.notifications.push_service import CURVE, HANG, decoded, decrypt, encoded, point_of


def test_encryption_gives_the_worked_example_of_rfc_8291(db, monkeypatch):
    def private_key(text):
        return ec.derive_private_key(int.from_bytes(decoded(text)), CURVE)

    text, auth = "When I grow up, I want to be a watermelon", "BTBZMqHH6r4Tts7J_aSIgg"
    browser = private_key("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")
    sender = private_key("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw")
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    assert decrypt(body, browser, decoded(auth)) == text
    subscription = Subscription(p256dh=encoded(point_of(browser)), auth=auth)
    key = web_push.signing_key()
    assert web_push.encrypt(text, subscription, key)[:16] != body[:16]
    with monkeypatch.context() as chance:
        chance.setattr(os, "urandom", lambda size: body[:16])
        chance.setattr(ec, "generate_private_key", lambda *curve: sender)
        assert web_push.encrypt(text, subscription, key) == body


def test_only_the_known_services_are_believed():
    known = [
        "https://fcm.googleapis.com/fcm/send/a-b_c:d",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/abc",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb%3d",
    ]
    others = [
        "http://fcm.googleapis.com/abc",
        "https://fcm.googleapis.com:8443/abc",
        "https://fcm.googleapis.com.example.invalid/abc",
        "https://fcm.googleapis.com@example.invalid/abc",
        "https://example.invalid\\@fcm.googleapis.com/abc",
        "https://example.invalid#.push.apple.com/abc",
        "https://example.invalid/.push.apple.com/abc",
        "https://notpush.apple.com/abc",
        "https://fcm.googleapis.com/abc\n",
        "",
    ]
    assert [each for each in known + others if web_push.service_of(each)] == known


def test_a_host_can_name_other_services(monkeypatch):
    monkeypatch.setenv("SERVICES", "Push.example.com:443, .example.org:8443")
    assert env.servers("SERVICES") == ["push.example.com", ".example.org:8443"]
    for wrong in "https://push.example.com", "*", ".com", "example.com/push":
        monkeypatch.setenv("SERVICES", wrong)
        with pytest.raises(ImproperlyConfigured, match="SERVICES"):
            env.servers("SERVICES")


def test_another_address_is_refused_with_no_connection_made(owner, friend, service, settings, work):
    browser = service.subscribe(friend)
    plain = browser.subscription | {"endpoint": f"http://{service.name}/push/0"}
    assert owner.send("/push", plain).json()["error"] == "unknown_push_service"
    settings.PUSH_SERVICES = []
    assert owner.send("/push", browser.subscription).json()["error"] == "unknown_push_service"
    give_turn(owner, friend)
    work()
    assert (service.connections, Delivery.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    "keys", [{"p256dh": "B" + "A" * 86}, {"p256dh": "A"}, {"auth": "AAAA"}, {"auth": "not base64!"}]
)
def test_keys_that_cannot_be_used_are_refused(guest, service, keys):
    subscription = service.new_browser("").subscription
    subscription["keys"] |= keys
    assert guest.send("/push", subscription).status_code == 422
    assert not Subscription.objects.exists()


def test_the_private_key_stays_on_the_server(owner, service):
    service.subscribe(owner)
    key = SigningKey.objects.get()
    for path in "/api/notifications", "/settings/notifications/", "/sw.js", "/accounts/export/":
        assert key.private_pem.splitlines()[1].encode() not in owner.get(path).getvalue()
    assert owner.read("/notifications")["public_key"] == key.public_key


@pytest.mark.parametrize(("status", "is_kept"), [(404, 0), (410, 0), (403, 1), (413, 1), (307, 1)])
def test_a_refusal_is_final_and_no_redirect_is_followed(
    owner, friend, service, start_service, work, status, is_kept
):
    browser, elsewhere = service.subscribe(friend), start_service()
    browser.answers.append((status, {"Location": f"https://{elsewhere.name}/"}))
    give_turn(owner, friend)
    work()
    work(hours=2)
    assert (len(browser.tried), elsewhere.connections) == (1, 0)
    assert (Subscription.objects.count(), Delivery.objects.count()) == (is_kept, 0)


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"),
    [
        (429, "600", 600),
        (429, http_date(ist(12, 12, 20).timestamp()), 1200),
        (429, "soon", 30),
        (503, "", 30),
    ],
)
def test_a_busy_service_is_tried_again_when_it_says(
    owner, friend, service, work, status, retry_after, seconds
):
    browser = service.subscribe(friend)
    browser.answers.append((status, {"Retry-After": retry_after}))
    give_turn(owner, friend)
    work()
    work(seconds=seconds - 1)
    assert len(browser.tried) == 1
    work(seconds=1)
    work(hours=2)
    assert (len(browser.tried), len(browser.messages)) == (2, 1)


def test_a_service_that_hangs_rests_while_the_others_are_served(
    owner, friend, outsider, service, start_service, work, monkeypatch
):
    stuck, beside = service.subscribe(friend), service.subscribe(outsider)
    other = start_service().subscribe(owner)
    stuck.answers.append(HANG)
    give_turn(owner, friend)
    with monkeypatch.context() as patch:
        patch.setattr(web_push, "PATIENCE_SECONDS", 1)
        work()
    give_turn(friend, outsider)
    give_turn(friend, owner)
    work()
    assert (len(stuck.tried), len(beside.tried), len(other.messages)) == (1, 0, 1)
    work(seconds=61)
    assert (len(stuck.messages), len(beside.messages)) == (1, 1)
    # If the first did arrive, the service and the browser can both tell that this is the same.
    assert len({(each["id"], each["headers"]["Topic"]) for each in stuck.tried}) == 1


def test_a_service_with_a_strange_certificate_is_sent_nothing(owner, friend, start_service, work):
    browser = start_service(is_trusted=False).subscribe(friend)
    give_turn(owner, friend)
    work()
    assert (browser.tried, Delivery.objects.count()) == ([], 1)


def test_the_host_is_told_of_a_service_that_keeps_failing(owner, friend, moderator, service, work):
    service.subscribe(friend).answers += [(500, {})] * 3
    give_turn(owner, friend)
    for seconds in 0, 30, 60:
        assert "keep failing" not in moderator.get("/admin/").text
        work(seconds=seconds)
    assert f"keep failing at {service.name}" in moderator.get("/admin/").text
