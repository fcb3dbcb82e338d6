"""Set SCREENSHOTS to a folder to keep a picture of each page."""

import os
import re
from functools import cache
from pathlib import Path
from urllib.parse import urldefrag

import pytest

from games.boards.models import Result
from games.daily.models import DailyCode
from games.review import reviews
from leaderboards.tables import computing
from moderation import tallies
from moderation.models import ModerationEntry, Report
from social.classes.models import Assignment
from tests.browser.tab import DESKTOP, PHONE, TABLET
from tests.helpers import Person, at_once, ist, share_board, start_race
from tests.social.clubs.helpers import new_class, new_club, set_work
from tests.social.game_nights.night import Night

FOR_ANYONE = """/ /play/ /archive/ /archive/2031-03-11/ /practice/ /duel/ /together/ /race/
    /game-night/ /shared-board/ /matches/ /inbox/ /clubs/ /class/
    /challenges/ /challenges/new/ /friends/ /players/friend/ /leaderboards/ /leaderboards/?kind=best
    /games/ /learn/ /standings/ /you/ /join/ /leaderboards/?kind=week /leaderboards/?kind=accuracy
    /first-game/ /quick-race/?difficulty=hard /leaderboards/?kind=rating
    /lessons/ /lessons/?lesson=dots /puzzles/?grade=5 /puzzles/daily/ /puzzles/rush/ /puzzles/own/
    /stats/ /settings/ /settings/notifications/ /unsubscribe/gone/
    /help/ /rules/ /privacy/ /players/friend/report/ /offline/notice/""".split()  # noqa: SIM905
FOR_GUESTS = [
    "forget",
    "login",
    "signup",
    "password/reset",
    "password/reset/done",
    "password/reset/key/1-x",
]
FOR_MEMBERS = [
    "name",
    "logout",
    "email",
    "password/change",
    "delete",
    "reauthenticate",
    "confirm-email/old",
    "security",
    "devices",
]
# Finds text that overflows a control or is cut off by its container. Players' names may be cut.
CLIPPED = """() => [...document.querySelectorAll("body *")].filter((element) => {
  const text = [...element.childNodes].find((node) => node.data?.trim() && node.nodeType === 3);
  if (!text || !element.checkVisibility({ visibilityProperty: true })) return false;
  if (element.closest('.sr-only, .skip, svg, [translate="no"]')) return false;
  // Text that is kept for screen readers alone.
  if (getComputedStyle(element).clipPath === "inset(50%)") return false;
  const range = new Range();
  range.selectNode(text);
  const { left, right } = range.getBoundingClientRect();
  for (let box = element; box; box = box.parentElement) {
    const edges = box.getBoundingClientRect();
    const binds = box.matches("a, button, label") || getComputedStyle(box).overflowX === "hidden";
    if (binds && (left < edges.left - 1 || right > edges.right + 1)) return true;
  }
  return false;
}).map((element) => element.textContent)"""
# Describes each displayed element by what axe judges, leaving out the words themselves: once by its
# markup and once by its colours. The order of headings and landmarks counts as markup too.
DESCRIBE = """() => {
  document.getAnimations().forEach((motion) => motion.finish());
  const markup = new Set(), colours = new Set();
  // axe may pass over the colours of these, so they cannot stand for others that look the same.
  const EXEMPT = ":disabled, [aria-disabled=true], [aria-hidden=true], [inert], .sr-only, svg";
  const describe = (element, ancestors, behind) => {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const place = `${ancestors}>${element.localName}.${element.getAttribute("class") ?? ""}`;
    const attributes = [...element.attributes].map(({ name, value }) =>
      ["role", "type", "tabindex", "aria-hidden"].includes(name) ? name + value : name + !value);
    const scrolls = /auto|scroll/.test(style.overflow) &&
      (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);
    const isLarge = parseFloat(style.fontSize) >= (style.fontWeight >= 700 ? 18.66 : 24);
    const layer = [style.color, style.backgroundColor, style.opacity].join();
    const layers = behind.endsWith(layer) ? behind : behind + layer;
    const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const look = [layers, style.visibility, isLarge, hasText, !element.textContent.trim()];
    markup.add([place, attributes, scrolls, look].join());
    const linkIn = element.localName === "a" && element.parentElement.localName;
    const isExempt = !element.checkVisibility() || !!element.closest(EXEMPT);
    colours.add([linkIn, style.textDecorationLine, isExempt, look].join());
    for (const child of element.children) describe(child, place, layers);
  };
  describe(document.documentElement, "", "");
  const outline = document.querySelectorAll("h1, h2, h3, h4, h5, h6, main, nav, aside, section");
  markup.add([...outline].filter((each) => each.checkVisibility()).map((each) => each.localName));
  return { markup: [...markup].join("\\n"), colours: [...colours].join("\\n") };
}"""
ENGLISH, HINDI = "en-GB", "hi-IN"
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def guest_pages(owner, friend, moderator):
    pages = [f"/accounts/{page}/" for page in FOR_GUESTS]
    return Person(), [
        *FOR_ANYONE,
        *pages,
        owner.challenge()["url"],
        f"/rooms/{owner.host()['id']}/",
        f"/clubs/join/{new_club(owner)['join_code']}/",
    ]


def member_pages(owner, friend, moderator):
    owner.win("daily")
    for guesses in 3, 4:
        owner.win(guesses=guesses)
    reviews.catch_up()
    owner.post("/accounts/email/", {"email": "a.long.address@example.com", "action_add": ""})
    challenge = owner.challenge()
    friend.play(friend.attempt(challenge).json(), "1122", "3632")
    reviewed = owner.play(owner.open(secret="3632"), "1111", "1122", "1344", "3526", "3632")
    rooms = [share_board(owner, friend), start_race(owner, friend), owner.host()]
    nights = [Night(owner, host_plays=plays) for plays in (False, True)]
    for night in nights:
        night.join(friend)
    nights[1].begin()
    nights[1].order("end-round")
    rooms += [night.room for night in nights]
    return owner, [
        *(f"{nights[1].pages}/{page}/" for page in ["screen", "results", "rounds/1"]),
        *FOR_ANYONE,
        *(f"/accounts/{page}/" for page in FOR_MEMBERS),
        *(f"/rooms/{room['id']}/" for room in rooms),
        f"/stats/rounds/{reviewed['id']}/",
        f"/stats/rounds/{reviewed['id']}/what-if/3/",
        owner.post(f"/stats/rounds/{reviewed['id']}/retry/3/").url,
        challenge["url"],
        owner.send("/matches", {"username": "friend"}).json()["url"],
        "/matches/new/",
        "/players/owner/",
        "/players/friend/report/",
        "/accounts/appeal/",
    ]


def a_class(teacher):
    club, pupils = new_class(teacher, "Asha Rao", "Venkatanarasimharajuvaripeta Subramaniam")
    set_work(teacher, club, "code", difficulty="easy")
    set_work(teacher, club, "daily")
    pupils[0].win("daily")
    return club, pupils[0]


def leader_pages(owner, friend, moderator):
    owner.win("daily")
    club = new_club(owner, friend)["url"]
    school, pupil = a_class(owner)
    for_teachers = ["", "work/", "cards/", "devices/", "pupils/", f"pupils/{pupil.user.pk}/"]
    return owner, [
        *(club + page for page in ["", "today/", "members/", "delete/"]),
        *(school["url"] + page for page in for_teachers),
        f"/clubs/{school['id']}/members/",
        "/together/",
        "/standings/",
    ]


def pupil_pages(owner, friend, moderator):
    """Every link that a pupil is shown must be open to them."""
    club, pupil = a_class(owner)
    work = f"/set-work/{Assignment.objects.get(kind='code').pk}/"
    return pupil, ["/", "/games/", "/learn/", "/you/", "/settings/", "/race/", club["url"], work]


def moderator_pages(owner, friend, moderator):
    owner.send("/reports", {"username": "friend", "reason": "cheating"})
    room = owner.host()
    entry = ModerationEntry.objects.create(moderator="keeper", action="reset name", reason="Rude")
    items = {
        "accounts/user": friend.user.pk,
        "accounts/moderationentry": entry.pk,
        "games/result": Result.objects.first().pk,
        "social/report": Report.objects.get().pk,
        "social/room": room["id"],
    }
    pages = [f"/admin/{name}/{end}" for name, pk in items.items() for end in ("", f"{pk}/change/")]
    tallies.count()
    verdict = f"/admin/social/report/{items['social/report']}/decide/suspend/"
    return moderator, ["/admin/", *pages, verdict, "/admin/games/dailycode/"]


@pytest.fixture(scope="module")
def judged():
    """The elements whose markup or colours axe has already judged."""
    return {"markup": set(), "colours": set()}


def flaws_unless_judged(tab, theme, judged):
    """axe is slow and most pages come round several times, so it skips any with nothing new.

    Its rules for colours take half of its time, so they wait for new colours. The dark theme
    changes nothing else.
    """
    described, is_new = tab.page.evaluate(DESCRIBE), dict.fromkeys(judged, False)
    for aspect in ["colours"] if theme == "dark" else judged:
        elements = {(theme, element) for element in described[aspect].splitlines()}
        is_new[aspect] = not elements <= judged[aspect]
        judged[aspect] |= elements
    if is_new["markup"]:
        return tab.flaws(rules={rule: {"enabled": is_new["colours"]} for rule in COLOUR_RULES})
    if is_new["colours"]:
        return tab.flaws(runOnly=COLOUR_RULES)
    return [f"{tab.page.url} scrolls sideways"] * tab.scrolls_sideways()


@pytest.mark.parametrize(
    ("pages_of", "language"),
    [
        (guest_pages, ENGLISH),
        (guest_pages, HINDI),
        (member_pages, ENGLISH),
        (member_pages, HINDI),
        (leader_pages, ENGLISH),
        (leader_pages, HINDI),
        (pupil_pages, ENGLISH),
        (moderator_pages, ENGLISH),
    ],
)
def test_no_page_has_a_flaw_an_error_or_a_dead_link(
    new_tab, server, owner, friend, moderator, set_clock, judged, pages_of, language
):
    DailyCode.objects.create(date="2031-03-11", code="1234")
    friend.win("daily", guesses=4)
    friend.win()
    ((person, pages),) = at_once(lambda: pages_of(owner, friend, moderator))
    computing.rebuild_all()
    set_clock(ist(12, 12, 1))
    tab = new_tab(locale=language)
    if "sessionid" in person.cookies:
        tab.be(person)
    flaws, links, is_admin = [], set(), pages_of is moderator_pages
    tab.page.on("response", lambda answer: answer.status < 400 or flaws.append(answer.url))

    def look_for_clipped_text(where):
        if not is_admin:
            flaws.extend(f"{where}: clipped “{text}”" for text in tab.page.evaluate(CLIPPED))

    def look_in(theme, picture):
        flaws.extend(flaws_unless_judged(tab, theme, judged))
        if folder := os.environ.get("SCREENSHOTS"):
            name = f"{pages_of.__name__}-{language}-{picture}-{theme}.png"
            tab.page.screenshot(path=Path(folder, name), full_page=True)

    for number, path in enumerate(pages):
        tab.visit(path)
        links |= set(tab.page.evaluate("[...document.links].map((link) => link.href)"))
        look_for_clipped_text(path)
        look_in("light", f"{number:02}-phone")
        if not is_admin:
            with tab.font_doubled():
                look_for_clipped_text(f"{path}, doubled")
                flaws += [f"{path}, doubled: scrolls sideways"] * tab.scrolls_sideways()
        if language == ENGLISH:
            tab.page.set_viewport_size(TABLET)
            look_for_clipped_text(f"{path}, on a tablet")
            flaws += [f"{path}, on a tablet: scrolls sideways"] * tab.scrolls_sideways()
            tab.page.set_viewport_size(DESKTOP)
            look_for_clipped_text(f"{path}, on a desktop")
            look_in("light", f"{number:02}-desktop")
            tab.page.emulate_media(color_scheme="dark")
            look_in("dark", f"{number:02}-desktop")
            tab.page.set_viewport_size(PHONE)
            tab.page.emulate_media(color_scheme="light")

    assert all(link.startswith(server.url) for link in links)
    fetch = cache(lambda path: person.get(path, follow=True))
    # Both languages hold the same links.
    for link in {link.removeprefix(server.url) for link in links} if language == ENGLISH else []:
        path, anchor = urldefrag(link)
        answer = fetch(path)
        if answer.status_code != 200 or (anchor and not re.search(f'id="{anchor}"', answer.text)):
            flaws.append(f"dead link {link}")
    assert sorted(set(flaws)) == []
