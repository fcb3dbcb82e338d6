import re

from django.urls import reverse

from accounts.models import Player
from games.daily.models import DailyCode
from leaderboards.tables import computing
from social.live import presence
from tests.helpers import Person
from ui.templatetags.places import HUBS

MODES = """/ /play/ /archive/ /duel/ /race/ /shared-board/ /game-night/ /challenges/ /help/ /stats/
    /lessons/ /puzzles/ /puzzles/daily/ /puzzles/rush/ /settings/""".split()  # noqa: SIM905


def links_in(html):
    return set(re.findall(r'<a\s[^>]*href="([^"?#]+)', html))


def test_every_mode_is_two_taps_from_any_page(guest):
    hubs = {reverse(place.route) for place in HUBS}
    for path in "/help/", "/accounts/login/", "/no-such-page/", "/":
        bar = re.search(r'<nav class="tab-bar.*?</nav>', guest.get(path).text, re.DOTALL)[0]
        assert links_in(bar) == hubs
    cards = "".join(guest.get(hub).text.partition("<main")[2] for hub in hubs)
    assert set(MODES) <= links_in(cards)
    assert cards.count('class="hub-card') <= 15
    assert not Player.objects.exists()


def test_the_bar_marks_the_place_that_a_page_belongs_to(guest):
    for path, hub in {"/": "/games/", "/duel/": "/together/", "/stats/": "/you/"}.items():
        assert set(
            re.findall(r'href="([^"]+)" aria-current="true">\s*<svg', guest.get(path).text)
        ) == {hub}


def test_play_shows_the_daily_and_a_round_to_resume(guest):
    DailyCode.objects.create(date="2031-03-10", code="1234")
    assert "Can you crack it?" in guest.get("/games/").text
    daily = guest.play(guest.open("daily", secret="1234"), "5555")
    guest.play(guest.open(difficulty="hard", secret="123456"), "111111", "222222")
    page = guest.get("/games/").text
    assert "1 guess so far" in page
    assert "red, blue, green, yellow" not in page.partition("<main")[2]
    assert "Unlimited, Hard" in page
    assert "2 guesses so far" in page
    assert 'href="/play/?difficulty=hard"' in page
    assert "1 daily code that you have not played" in page
    guest.play(daily, "1234")
    page = guest.get("/games/").text
    assert "2 guesses, time 0:00" in page
    assert "1 day in a row" in page


def test_together_shows_open_rooms_and_friends_online(owner, friend):
    assert ">online<" not in owner.get("/together/").text
    room = owner.host()
    presence.see_on_site([friend.user.pk])
    page = owner.get("/together/").text
    assert ">online<" in page
    assert f"/rooms/{room['id']}/" in page


def test_a_visitor_is_shown_the_name_that_they_then_play_under(db):
    names = set()
    for visitor in (Person() for _ in range(8)):
        shown = re.search(r'<h1 translate="no">(.*?)</h1>', visitor.get("/you/").text)[1]
        assert visitor.host()["players"][0]["name"] == shown
        names.add(shown)
    assert len(names) > 1


def test_standings_open_on_the_week_of_friends_or_else_of_everyone(owner, friend, outsider):
    def names(person):
        computing.rebuild_all()
        page = person.get("/standings/")
        assert page.context["kind"] == "week"
        return [place.name for place in page.context["standings"].entries]

    owner.work_out_daily(3)
    outsider.work_out_daily(2)
    assert names(owner) == ["outsider", "owner"]
    friend.win("daily", 4)
    assert names(owner) == ["owner", "friend"]


def test_learn_opens_on_the_one_next_thing(guest):
    def first_link():
        return re.search(r'main-card" href="(.*?)"', guest.get("/learn/").text)[1]

    assert first_link() == "/lessons/?lesson=dots"
    for _ in range(3):
        guest.win()
    assert first_link() == "/puzzles/daily/"
    guest.send("/lessons/dots", method="put")
    assert first_link() == "/lessons/?lesson=blanks"
    rows = ["1122", "1344", "3526", "1462", "3633", "3632"]
    guest.review(guest.play(guest.open(secret="3632"), *rows))
    assert first_link() == "/puzzles/own/"
