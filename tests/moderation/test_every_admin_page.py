"""Every page of the admin: who may open it, what it costs, and that it gives no code away."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import ListedWord, User
from games.bots import BOTS
from games.daily.models import DailyCode
from games.review import reviews
from leaderboards import ratings
from moderation import tallies
from moderation.actions import announcements
from moderation.models import Report
from social.challenges.models import Challenge
from tests.helpers import TODAY, Person, member, without_tokens
from tests.moderation.acts import act, decide, page_of, report
from tests.social.clubs.helpers import new_club
from tests.social.game_nights.night import Night

ANNOUNCE = "/admin/moderation/announcement/add/"
ADD_WORD = "/admin/accounts/listedword/add/"


def add_one_of_everything(number, host, owner):
    rival = member(f"rival{number}")
    rival.ask("owner")
    for person in owner, rival:
        person.win()
    rival.win("daily")
    DailyCode.objects.create(date=TODAY - timedelta(days=number + 1), code="1234")
    owner.attempt(rival.challenge("645312"))
    owner.act(rival.host(), "join")
    Night(rival).join(owner)
    new_club(rival, owner)
    ratings.rate_against_bot(uuid4(), owner.user.pk, BOTS[1], 1.0)
    for reason in "harassment", "name":
        report(rival, reason=reason)
    report(owner, rival.user.username)
    decide(host, "bar-from-leaderboards", Report.objects.latest("pk"))
    act(host, "reset-name", rival.user)
    start = timezone.now() + timedelta(days=number)
    boss = User.objects.get(pk=host.user.pk)
    announcements.announce(
        boss, {"en-gb": "Hello", "hi": "नमस्ते"}, start, start + timedelta(hours=1)
    )
    ListedWord.objects.create(word=f"word{number}", is_allowed=False)
    reviews.catch_up()
    tallies.count()


def every_page(owner):
    """Each with whether it is only for a superuser."""
    pages = {"/admin/": False}
    for model, console in admin.site._registry.items():
        item = owner.user if model is User else model.objects.earliest("pk")
        folder = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        listed = [f"/admin/{model._meta.app_label}/", folder, f"{folder}?q=owner", page_of(item)]
        pages |= dict.fromkeys([*listed, f"{folder}{item.pk}/history/"], False)
        pages |= {f"{folder}act/{a.slug}/?ids={item.pk}": a.superuser_only for a in console.acts}
    waiting, decided = Report.objects.earliest("pk"), Report.objects.exclude(decision=None).first()
    return pages | {
        f"/admin/social/report/{waiting.pk}/decide/suspend/": False,
        f"/admin/social/report/{decided.pk}/undo/": False,
        ANNOUNCE: True,
        ADD_WORD: False,
    }


@pytest.fixture
def pages(host, owner):
    add_one_of_everything(0, host, owner)
    return every_page(owner)


def test_every_route_of_a_model_is_listed_here_or_refused_to_all(host, pages):
    tried = {resolve(page.partition("?")[0]).url_name for page in pages}
    for model, console in admin.site._registry.items():
        untried = {route.name for route in console.get_urls()} - tried - {None}
        assert {name.rpartition("_")[2] for name in untried} <= {"add", "delete", "act"}
        item = page_of(model.objects.first())
        add = f"/admin/{model._meta.app_label}/{model._meta.model_name}/add/"
        for page in {item, item.replace("/change/", "/delete/"), add} - {ANNOUNCE, ADD_WORD}:
            assert host.post(page, {"post": "yes"}).status_code == 403, page


@pytest.mark.slow
def test_each_role_gets_what_it_should_from_every_page(host, moderator, outsider, pages):
    bare_staff, suspended, guest = member("bare"), member("banned"), Person()
    User.objects.filter(pk=bare_staff.user.pk).update(is_staff=True)
    act(host, "suspend", suspended.user)
    guest.open()
    for page, is_the_hosts in pages.items():
        assert host.get(page).status_code == 200, page
        assert moderator.get(page).status_code == (403 if is_the_hosts else 200), page
        assert suspended.get(page).status_code == 403, page
        for person in guest, outsider:
            assert person.get(page).url.startswith("/admin/login/"), page
        if page != "/admin/":
            assert bare_staff.get(page).status_code in (403, 404), page
    assert "owner" not in bare_staff.get("/admin/").text


@pytest.mark.slow
def test_no_page_makes_more_queries_as_the_data_grows(host, owner, pages):
    def queries(page):
        with CaptureQueriesContext(connection) as captured:
            assert host.get(page).status_code == 200
        return len(captured)

    host.get("/admin/")
    few = {page: queries(page) for page in pages}
    for number in 1, 2:
        add_one_of_everything(number, host, owner)
    assert {page: more for page in pages if (more := queries(page) - few[page]) > 0} == {}


def test_the_lists_of_dailies_challenges_and_game_nights_hold_no_secret(host, owner, friend):
    DailyCode.objects.create(date=TODAY, code="6543")
    friend.play(friend.open("daily"), "1122", "6543")
    owner.attempt(friend.challenge("645312"))
    night = Night(owner, secret="5164")
    night.join(friend, Person())
    night.begin()
    lists = ["games/dailycode", "social/challenge", "social/party"]
    seen = without_tokens("".join(host.get(f"/admin/{name}/").text for name in lists))
    for fact in "1 played", "2.0 guesses a win", "1 tried, 0 cracked it", "3 people", "1 of ":
        assert fact in seen
    challenge = Challenge.objects.get()
    text = strip_tags(seen)
    assert not any(secret in text for secret in ["6543", "645312", "5164"])
    assert not any(str(way_in) in seen for way_in in [challenge.pk, challenge.join_code])
    for probe in "games/dailycode/?code__startswith=6", "social/challenge/?code__lt=7":
        assert host.get(f"/admin/{probe}").status_code == 400
