from games.boards.models import Result
from moderation.models import Report
from tests.helpers import PASSWORD, ist, on_one_line
from tests.moderation.acts import act, page_of, report


def test_an_open_report_keeps_its_evidence_when_the_reporter_leaves(moderator, owner, outsider):
    owner.ask("outsider")
    outsider.send("/blocks", {"username": "owner"})
    report(outsider, reason="harassment")
    outsider.post("/accounts/delete/", {"password": PASSWORD})
    page = moderator.get(page_of(Report.objects.get())).text
    assert "12 Mar 2031: owner sent friend request × 1." in page
    assert "The reporter had blocked the other." in page
    assert "outsider" not in page


def test_a_report_gives_every_date_in_india_time(moderator, owner, outsider, set_clock):
    set_clock(ist(13, 1))  # The 12th in UTC.
    owner.ask("outsider")
    owner.win()
    report(outsider)
    page = on_one_line(moderator.get(page_of(Report.objects.get())))
    assert all(text in page for text in ["13 Mar, 01:00", "</strong>, 13 Mar", "India time"])


def test_a_result_is_said_to_count_until_it_is_voided(moderator, owner):
    owner.win()
    result = Result.objects.get()
    assert "counts nowhere" not in moderator.get(page_of(result)).text
    assert "counts nowhere" in act(moderator, "void", result).text
