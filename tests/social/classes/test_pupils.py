import re
from dataclasses import replace
from functools import cache

import pytest
from django.db import transaction
from django.urls import reverse

from accounts.models import Club, User
from leaderboards.tables import computing
from social.classes import pupils, sign_in
from social.classes.models import CARD_CODE_LENGTH, Card, DeviceCode
from social.rooms.models import CODE_LETTERS
from tests.helpers import PASSWORD, Person, befriend, interleaved, ist, member
from tests.moderation import acts
from tests.social.classes.routes import PUPILS_NAME
from tests.social.clubs.helpers import (
    add_pupils,
    manage,
    new_class,
    new_club,
    open_room,
    signed_in,
)
from tests.test_access import TABLE, things_of


def names_in(club):
    return [each.pupil_name for each in pupils.pupils_of(Club.objects.get(pk=club["id"]))]


def act(teacher, club, pupil, action, **more):
    return teacher.post(f"{club['url']}pupils/{pupil.user.pk}/", {"action": action, **more})


def class_device(teacher, club):
    teacher.post(f"{club['url']}devices/", {"action": "code"})
    device = Person()
    device.post("/class/", {"code": DeviceCode.objects.get(teacher__club=club["id"]).code.lower()})
    return device


def tap(device, club, pupil, pictures=None):
    pictures = pictures or Card.objects.get(user=pupil.user).pictures
    return device.post(f"/class/{club['id']}/{pupil.user.pk}/", {"pictures": pictures})


def test_a_list_that_is_sent_twice_makes_each_pupil_once(owner):
    club = new_club(owner, kind="class")
    first = add_pupils(owner, club, "Asha\nBen\nAsha")
    assert add_pupils(owner, club, "Asha\nBen\nAsha") == first
    assert names_in(club) == ["Asha", "Asha 2", "Ben"]


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ("\n".join(f"Pupil {chr(65 + n % 26)}{n}" for n in range(100)), "class_full"),
        ("a\n" * 20_000, "class_full"),
        ("Ben\n" + "x" * 51, "bad_name"),
        ("Ben\tRao\nCy\tLee", "unclear_columns"),
        (" ", "no_names"),
    ],
    ids=["one too many", "huge", "long name", "unclear", "empty"],
)
def test_a_list_that_cannot_be_taken_is_refused_whole(owner, names, error):
    club, _ = new_class(owner, "Asha")
    assert owner.send(f"/clubs/{club['id']}/pupils", {"names": names}).json()["error"] == error
    assert names_in(club) == ["Asha"]


def test_the_days_limit_refuses_a_list_whole(owner, monkeypatch):
    monkeypatch.setattr(pupils, "NEW_PUPILS", replace(pupils.NEW_PUPILS, times=2))
    club, _ = new_class(owner, "Asha")
    assert owner.send(f"/clubs/{club['id']}/pupils", {"names": "Ben\nCy"}).status_code == 429
    assert names_in(club) == ["Asha"]


def test_the_preview_asks_for_columns_and_adds_nobody_until_it_is_confirmed(owner):
    club = new_club(owner, kind="class")
    form = {"names": "<b>x</b>\tRed\n007\tBlue"}
    assert "Which columns" in owner.post(f"{club['url']}pupils/", form | {"add": ""}).text
    assert "Are these 2 names" in owner.post(f"{club['url']}pupils/", form | {"columns": 0}).text
    assert names_in(club) == []
    cards = owner.post(f"{club['url']}pupils/", form | {"columns": 0, "add": ""}, follow=True).text
    assert ">&lt;b&gt;x&lt;/b&gt;<" in cards
    assert ">007<" in cards


def test_sixty_pupils_sign_in_from_one_address_but_guessing_is_stopped(owner, monkeypatch):
    club = new_club(owner, kind="class")
    for pupil in add_pupils(owner, club, "\n".join(f"Child {n}" for n in range(60))):
        browser = Person()
        assert browser.post("/class/", {"code": pupil["code"][1:] + "!"}).status_code == 404
        typed = f" {pupil['code'][:5].lower()}-{pupil['code'][5:]} "
        assert browser.post("/class/", {"code": typed}).url == "/games/"
    assert len(CODE_LETTERS) ** CARD_CODE_LENGTH > 2**40
    monkeypatch.setattr(sign_in, "CODE_TRIES", replace(sign_in.CODE_TRIES, times=120))
    assert Person().send("/pupils/sign-in", {"code": pupil["code"]}).status_code == 429


def test_only_a_marked_device_shows_names_and_only_while_its_mark_holds(owner, friend, set_clock):
    club, (asha,) = new_class(owner, "Asha")
    owner.post(f"{club['url']}change/", {"teacher": "friend"})
    own, colleagues = class_device(owner, club), Person()
    friend.post(f"{club['url']}devices/", {"action": "code"})
    code = DeviceCode.objects.get(teacher__user=friend.user).code
    colleagues.post("/class/", {"code": code})
    set_clock(ist(12, 12, 15, 1))
    assert Person().post("/class/", {"code": code}).status_code == 404

    def shows_names():
        return ["Asha" in each.get("/class/").text for each in (own, colleagues, Person())]

    assert own.get("/").url == "/class/"
    assert shows_names() == [True, True, False]
    manage(owner, club, "remove", friend)
    assert shows_names() == [True, False, False]
    owner.post(f"{club['url']}devices/", {"action": "forget"})
    assert tap(own, club, asha).status_code == 404
    assert shows_names() == [False, False, False]
    assert own.get("/").status_code == 200


def test_between_pupils_a_class_device_leads_back_to_its_names(owner):
    device, as_a_page = class_device(owner, new_class(owner, "Asha")[0]), {"Accept": "text/html"}
    for page in "/together/", "/race/", "/you/":
        assert device.get(page, headers=as_a_page).url == "/class/"
    for page in "/class/", "/accounts/login/":
        assert device.get(page, headers=as_a_page).status_code == 200


def test_five_wrong_tries_lock_the_pictures_until_the_teacher_frees_them(owner):
    club, (asha,) = new_class(owner, "Asha")
    device = class_device(owner, club)
    for _ in range(5):
        tap(device, club, asha, "111")
    assert tap(device, club, asha).url.endswith("?wrong")
    assert "Their pictures are locked" in owner.get(club["url"]).text
    act(owner, club, asha, "unlock")
    assert tap(device, club, asha).url == "/games/"


@pytest.mark.parametrize("how", ["the request", "only its cookie", "walking away"])
def test_a_pupils_turn_at_a_device_ends_by(owner, set_clock, how):
    club, (asha,) = new_class(owner, "Asha")
    device = class_device(owner, club)
    device.win()  # A guest's round, which must not be offered to the pupil.
    tap(device, club, asha)
    page = device.get("/games/").text
    assert ("Next pupil" in page, "Add the rounds" in page) == (True, False)
    if how == "the request":
        device.post("/class/next/")
    elif how == "only its cookie":
        device.cookies["next-pupil"] = "1"
    else:
        set_clock(ist(12, 14, 1))
    assert "Asha" not in device.get("/you/").text
    assert tap(device, club, asha).url == "/games/"
    assert "Asha" in device.get("/you/").text


@pytest.mark.parametrize("sanction", ["warn", "suspend"])
def test_the_next_pupil_is_not_shown_what_a_moderator_told_the_last(owner, moderator, sanction):
    club, (asha,) = new_class(owner, "Asha")
    device = class_device(owner, club)
    tap(device, club, asha)
    acts.act(moderator, sanction, asha.user)
    device.cookies["next-pupil"] = "1"
    assert device.get("/", headers={"Accept": "text/html"}).get("Location") == "/class/"


def test_a_new_card_ends_the_old_one_and_its_sessions(owner):
    club, (asha,) = new_class(owner, "Asha")
    old = asha.user.card.code
    act(owner, club, asha, "new-card")
    assert asha.get(f"/api/clubs/{club['id']}").status_code == 404
    assert Person().send("/pupils/sign-in", {"code": old}).status_code == 404


def test_a_pupil_is_renamed_moved_and_deleted(owner, outsider):
    club, (asha, ben) = new_class(owner, "Asha", "Ben")
    other, _ = new_class(owner, "Cy", name="4A")
    foreign, _ = new_class(outsider, "Dev")
    room = open_room(owner, club)
    asha.act(room, "join")
    act(owner, club, asha, "rename", name="ben")
    act(owner, club, asha, "rename", name=" Cy ")
    act(owner, club, asha, "move", to=foreign["id"])
    assert names_in(club) == ["Ben", "Cy"]
    act(owner, club, asha, "move", to=other["id"])
    assert (names_in(club), names_in(other)) == (["Ben"], ["Cy", "Cy 2"])
    assert asha.get(f"/api/rooms/{room['id']}").status_code == 404
    act(owner, club, ben, "delete")
    assert not User.objects.filter(pk=ben.user.pk).exists()


def test_a_handed_over_account_keeps_its_play_and_loses_its_name(owner):
    club, (asha,) = new_class(owner, "Asha Rao")
    asha.win()
    form = {"username": "stargazer", "password": PASSWORD, "again": PASSWORD}
    assert asha.post("/class/own-account/", form).status_code == 403
    act(owner, club, asha, "hand-over")
    assert "taken" in asha.post("/class/own-account/", form | {"username": "Owner"}).text
    assert asha.post("/class/own-account/", form).url == "/you/"
    assert asha.read("/stats")["played"] == 1
    assert "Asha" not in str(asha.download()) + owner.get("/players/stargazer/").text
    assert (names_in(club), Card.objects.count()) == ([], 0)
    assert Person().sign_in("stargazer").status_code == 302


def test_an_account_taken_over_on_a_class_device_is_not_left_open_there(owner):
    club, (asha,) = new_class(owner, "Asha")
    act(owner, club, asha, "hand-over")
    tap(device := class_device(owner, club), club, asha)
    form = {"username": "stargazer", "password": PASSWORD, "again": PASSWORD}
    page = device.post("/class/own-account/", form, follow=True)
    assert "on your own device" in page.text
    assert not page.context["user"].is_authenticated
    assert Person().sign_in("stargazer").status_code == 302


def test_the_last_teacher_cannot_strand_pupils_and_deleting_a_class_counts_them(owner, outsider):
    club, _ = new_class(owner, "Asha", "Ben")
    assert owner.post(f"/clubs/{club['id']}/leave/").status_code == 409
    assert "only teacher of 3B" in owner.post("/accounts/delete/", {"password": PASSWORD}).text
    assert owner.post(f"{club['url']}change/", {"teacher": "outsider"}).status_code == 403
    befriend(owner, outsider)
    owner.post(f"{club['url']}change/", {"teacher": "outsider"})
    owner.post("/accounts/delete/", {"password": PASSWORD})
    asked = outsider.post(f"/clubs/{club['id']}/delete/", {"pupils": 1})
    assert "2 pupils’ accounts go with it" in asked.text
    outsider.post(f"/clubs/{club['id']}/delete/", {"pupils": 2})
    assert list(User.objects.values_list("username", flat=True)) == ["outsider"]


def test_rooms_hold_a_class_or_outsiders_and_never_both(owner, outsider, guest):
    club, (asha, ben) = new_class(owner, "Asha", "Ben")
    _, (stranger,) = new_class(outsider, "Dev")
    for room in open_room(owner, club), asha.host(), asha.host("coop"):
        for visitor in outsider, guest, stranger:
            assert visitor.act(room, "join").json()["error"] == "class_only"
            assert "Asha" not in visitor.get(f"/rooms/{room['id']}/").text
        assert "Ben" in [each["name"] for each in ben.act(room, "join").json()["players"]]
    for room in owner.host(), guest.host("party"):
        assert asha.act(room, "join").json()["error"] == "class_only"
    assert asha.send("/rooms", {"kind": "race", "bot": 1}).status_code == 200


def test_pupils_of_a_closed_class_open_no_rooms_but_still_play_alone(owner, moderator):
    club, (asha,) = new_class(owner, "Asha")
    moderator.post(f"/admin/accounts/club/act/close-club/?ids={club['id']}", {"reason": "Spam"})
    assert asha.send("/rooms", {"kind": "coop"}).json()["error"] == "club_closed"
    assert asha.win("daily")["status"] == "won"
    moderator.post(f"/admin/accounts/club/act/reopen-club/?ids={club['id']}", {"reason": "Mended"})
    assert asha.send("/rooms", {"kind": "coop"}).status_code == 200


def test_a_class_night_has_real_names_and_is_kept_for_the_class_alone(
    owner, friend, moderator, set_clock
):
    club, everyone = new_class(owner, "Asha", "Ben")
    owner.post(f"{club['url']}change/", {"teacher": "friend"})
    room = open_room(owner, club)
    for pupil in everyone:
        assert room["url"] in pupil.get("/games/").text
        pupil.act(room, "join")
    owner.act(room, "start")
    set_clock(ist(12, 12, 1))
    owner.act(room, "end-round")
    owner.act(room, "finish")
    results = f"/game-night/{room['id']}/results"
    assert everyone[0].see(room)["standings"] == []
    assert "Asha" in friend.get(f"{results}.csv").text
    assert len(owner.get(club["url"]).context["nights"]) == 1
    for page in "social/room", f"social/room/{room['id']}/change", "accounts/user", "games/result":
        assert not re.search("Asha|Ben", moderator.get(f"/admin/{page}/").text)
    manage(owner, club, "remove", friend)
    assert friend.get(f"{results}/").status_code == 404


def test_a_teachers_game_night_never_passes_to_a_pupil(owner):
    club, everyone = new_class(owner, "Asha", "Ben")
    room = open_room(owner, club)
    for pupil in everyone:
        pupil.act(room, "join")
    owner.act(room, "start")
    owner.act(room, "leave")
    results = f"/game-night/{room['id']}/results.csv"
    assert [each.get(results).status_code == 200 for each in (owner, *everyone)] == [
        True,
        False,
        False,
    ]


def test_the_nights_of_an_emptied_class_go_with_it(owner, friend):
    club, everyone = new_class(owner, "Asha", "Ben")
    owner.post(f"{club['url']}change/", {"teacher": "friend"})
    room = open_room(owner, club)
    for pupil in everyone:
        pupil.act(room, "join")
    owner.act(room, "start")
    manage(owner, club, "remove", friend)
    next_year = new_club(owner, name="4B", kind="class")
    for pupil in everyone:
        act(owner, club, pupil, "move", to=next_year["id"])
    owner.post(f"/clubs/{club['id']}/leave/")
    assert friend.get(f"/game-night/{room['id']}/results/").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_deleting_a_class_does_not_deadlock_with_a_pupil_who_joins_its_room(owner):
    club, (asha,) = new_class(owner, "Asha")
    room = open_room(owner, club)
    joined, deleted, _ = interleaved(
        lambda: asha.act(room, "join"),
        lambda: owner.post(f"/clubs/{club['id']}/delete/", {"pupils": 1}),
        after='FROM "accounts_player".*FOR NO KEY UPDATE',
    )
    assert joined.status_code < 500
    assert deleted.status_code == 302


def test_a_suspended_pupil_can_appeal_and_sign_out(owner, moderator):
    _, (asha,) = new_class(owner, "Asha")
    acts.act(moderator, "suspend", asha.user)
    assert asha.get("/accounts/appeal/").status_code == 200
    assert asha.post(reverse("account_logout")).status_code == 302
    assert asha.get("/you/").status_code == 200


def test_ranking_is_off_until_the_teacher_turns_it_on(owner):
    club, (asha, ben) = new_class(owner, "Asha", "Ben")
    asha.win("daily")
    assert ben.read(f"/clubs/{club['id']}")["league"] == []
    assert "Asha" not in ben.get("/standings/", follow=True).text
    owner.post(f"{club['url']}change/", {"ranking": "on"})
    assert ben.read(f"/clubs/{club['id']}")["league"] == [{"name": "Asha", "rank": 1, "score": 24}]
    computing.rebuild_all()
    assert owner.read("/leaderboards/daily")["entries"] == []


@pytest.mark.slow
def test_no_route_shows_a_pupil_an_outsider_or_an_outsider_a_pupil(owner, friend, guest, caplog):
    things = things_of(owner, friend)
    own_class = {"id": things["class"], "url": f"/classes/{things['class']}/"}
    classmate = signed_in(add_pupils(owner, own_class, "Ben")[0])
    other_teacher = member("otherteacher")
    other_class, (other_pupil,) = new_class(other_teacher, "Dev")
    username = User.objects.get(pupil_name=PUPILS_NAME).username
    more = [
        ("get", f"/players/{username}/", None),
        ("post", "/api/friends", {"username": username}),
    ]

    @cache
    def answers(person):
        return list(ask_every_route(person))

    def ask_every_route(person):
        for method, path, body, *_ in [*TABLE, *more]:
            options = {"content_type": "application/json"} if path.startswith("/api") else {}
            with transaction.atomic():
                answer = getattr(person.twin(), method)(path.format(**things), body, **options)
                yield path, answer.status_code, answer.getvalue().decode(errors="replace")
                transaction.set_rollback(True)

    def paths_that_show(person, text):
        # A page repeats its own address, which tells the asker nothing new.
        return {
            path for path, _, body in answers(person) if re.search(text, body.replace(path, ""))
        }

    def paths_that_work(person, about):
        return {path for path, status, _ in answers(person) if status < 400 and about in path}

    for outside in friend, other_teacher, other_pupil, class_device(other_teacher, other_class):
        assert paths_that_show(outside, PUPILS_NAME) == set()
        assert paths_that_show(outside, username) <= {f"/players/{username}/"}
        assert not paths_that_work(outside, username)
    assert paths_that_show(other_pupil, r"[>\"/](owner|friend)[<\"/](?!:)") == set()
    # The first changes nothing, and the second leads to the room's page, which refuses them.
    harmless = {"/api/rooms/{race}/decline", "/game-night/{party}/screen/"}
    assert paths_that_work(other_pupil, "{") == harmless
    assert paths_that_work(classmate, "{class}") == {"/classes/{class}/", "/api/clubs/{class}"}
    assert paths_that_work(class_device(owner, own_class), "{class}") == {"/class/{class}/{pupil}/"}
    assert PUPILS_NAME not in caplog.text
