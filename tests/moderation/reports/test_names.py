"""Rude names: refusing them, finding those that exist, and guests' reports."""

from accounts.models import Club, ListedWord, User
from moderation import tasks
from moderation.actions import reports
from moderation.models import ModerationEntry, Report
from tests.helpers import Person, ist
from tests.moderation.acts import act, decide, page_of, report, undo
from tests.social.clubs.helpers import new_club


def list_word(moderator, word, is_allowed="no"):
    form = {"word": word, "is_allowed": is_allowed, "reason": "Why"}
    return moderator.post("/admin/accounts/listedword/add/", form)


def guest_reports(name, address="192.0.2.1", reason="name"):
    return report(Person(REMOTE_ADDR=address), name, reason)


def test_a_rude_username_or_club_name_is_refused(owner, guest):
    assert "could be read as rude" in guest.sign_up("shithead99").text
    refusal = owner.send("/clubs", {"name": "The B1tch Club", "kind": "club"})
    assert (refusal.status_code, refusal.json()["error"]) == (422, "bad_name")
    assert guest.sign_up("Harshit").status_code == 302


def test_a_moderator_refuses_allows_and_removes_a_word(moderator):
    list_word(moderator, "Noob")
    assert "rude" in Person().sign_up("n00b_7").text
    list_word(moderator, "randi", "yes")
    assert Person().sign_up("Randi").status_code == 302
    assert act(moderator, "remove", ListedWord.objects.get(word="noob")).status_code == 200
    assert Person().sign_up("n00b_7").status_code == 302
    for useless in "***", "69", "*ass*", "Ωμ":
        assert list_word(moderator, useless).context["form"].errors
    logged = ModerationEntry.objects.values_list("action", "detail")
    assert [*logged] == [
        ("removed word", "noob"),
        ("allowed word", "randi"),
        ("refused word", "noob"),
    ]


def test_existing_names_join_the_queue_once_and_leave_it_when_allowed(moderator, owner, friend):
    new_club(owner)
    Club.objects.update(name="Shit Club")
    User.objects.filter(pk=friend.user.pk).update(username="Randi")
    list_word(moderator, "owner")
    for _ in range(2):
        tasks.flag_rude_names()
    assert {each.name for each in Report.objects.open()} == {"owner", "Randi", "Shit Club"}
    flag = Report.objects.get(name="owner")
    assert "reads as “owner”, which is listed as rude" in moderator.get(page_of(flag)).text
    decide(moderator, "dismiss", flag)
    list_word(moderator, "randi", "yes")
    tasks.flag_rude_names()
    assert Report.objects.open().get().name == "Shit Club"
    undo(moderator, flag)
    assert Report.objects.open().count() == 2


def test_guests_share_one_report_of_a_name_and_can_report_nothing_else(moderator, owner):
    for address in "192.0.2.1", "192.0.2.1", "192.0.2.2":
        assert guest_reports("owner", address).status_code == 200
    assert guest_reports("owner", reason="cheating").status_code == 401
    item = Report.objects.get()
    assert (item.times, item.source) == (2, "guests")
    owner.post("/accounts/name/", {"username": "maple"})
    assert "was “owner”. It has since become “maple”." in moderator.get(page_of(item)).text
    assert "does not apply" in decide(moderator, "reset-name", item).text


def test_a_guest_can_report_a_clubs_name(owner, guest):
    new_club(owner)
    guest.post(f"/clubs/join/{Club.objects.get().join_code}/report/")
    assert Report.objects.get(by_guest=True).club == Club.objects.get()


def test_a_dismissed_name_is_safe_from_guests_for_a_month(moderator, owner, set_clock):
    guest_reports("owner")
    decide(moderator, "dismiss", Report.objects.get())
    assert guest_reports("owner", "192.0.2.2").json()["error"] == "already_judged"
    set_clock(ist(12, 12).replace(month=4))
    assert guest_reports("owner").status_code == 200


def test_neither_new_cookies_nor_new_addresses_flood_the_queue(owner, monkeypatch):
    monkeypatch.setattr(reports, "MOST_FROM_GUESTS", 7)
    names = [User.objects.create(username=f"tree{letter}").username for letter in "abcdefgh"]
    assert [guest_reports(name).status_code for name in names[:6]] == [200] * 5 + [429]
    answers = [guest_reports(name, f"192.0.2.{n}") for n, name in enumerate(names[5:], start=2)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert report(owner, names[-1], "name").status_code == 200
