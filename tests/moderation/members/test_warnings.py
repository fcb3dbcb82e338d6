from accounts.models import Notice
from moderation.models import ModerationEntry, Report
from tests.moderation.acts import act, decide, report, undo
from tests.social.clubs.helpers import new_class


def open_page(person, path="/play/"):
    return person.get(path, headers={"Accept": "text/html"}, follow=True)


def acknowledge(person, page):
    return person.post("/accounts/warning/", {"warning": page.context["warning"], "next": "/play/"})


def test_no_page_opens_until_a_warning_is_acknowledged_but_a_round_goes_on(moderator, owner):
    board = owner.open()
    act(moderator, "warn", owner.user)
    assert ModerationEntry.objects.get().action == "warned"
    page = open_page(owner)
    assert page.redirect_chain == [("/accounts/warning/?next=%2Fplay%2F", 302)]
    assert page.text.count("&lt;b&gt;why&lt;/b&gt;") == 1
    assert owner.guess(board, 1, "1122").status_code == 200
    assert not open_page(owner, "/rules/").redirect_chain
    assert acknowledge(owner, page).url == "/play/"
    assert not open_page(owner).redirect_chain
    assert not Notice.objects.exists()

    act(moderator, "warn", owner.user)
    acknowledge(owner, page)
    assert open_page(owner).redirect_chain


def test_undoing_a_warning_hides_an_unread_one_and_takes_back_a_read_one(moderator, owner, friend):
    report(friend, reason="harassment")
    item = Report.objects.get()
    decide(moderator, "warn", item)
    undo(moderator, item)
    assert "warn" not in open_page(owner).text
    decide(moderator, "warn", item)
    acknowledge(owner, open_page(owner))
    undo(moderator, item)
    assert "took back your warning" in open_page(owner).text


def test_a_pupil_can_acknowledge_one_and_read_the_rules_but_not_rename(moderator, owner):
    _, (pupil,) = new_class(owner, "Asha Rao")
    assert "Asha" not in act(moderator, "warn", pupil.user).text
    acknowledge(pupil, open_page(pupil))
    assert not open_page(pupil).redirect_chain
    pages = ["/rules/", "/privacy/", "/accounts/name/"]
    assert [open_page(pupil, path).status_code for path in pages] == [200, 200, 403]
