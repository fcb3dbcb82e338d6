import pytest

from accounts.models import User
from moderation.actions.members import end_expired_suspensions
from moderation.models import Report
from tests.helpers import PASSWORD, ist
from tests.moderation.acts import act, decide, page_of, report, undo

APPEAL = "/accounts/appeal/"


@pytest.fixture
def suspended(moderator, owner):
    act(moderator, "suspend", owner.user, reason="Rude", days=0)
    return owner


def test_a_suspension_allows_one_appeal_and_the_next_allows_another(moderator, suspended):
    assert APPEAL in suspended.get("/").text
    for plea in "sorry", "innocent":
        assert "has been sent" in suspended.post(APPEAL, {"plea": plea}, follow=True).text
    appeal = Report.objects.get()
    assert "owner: appeal" in moderator.get("/admin/").text
    assert "I am sorry" in moderator.get(page_of(appeal)).text
    decide(moderator, "keep-suspension", appeal)
    assert "suspension stands" in suspended.post(APPEAL, {"plea": "unaware"}, follow=True).text
    assert [each["plea"] for each in suspended.download()["account"]["appeals"]] == ["sorry"]

    act(moderator, "lift-suspension", suspended.user)
    act(moderator, "suspend", suspended.user, days=0)
    suspended.post(APPEAL, {"plea": "too_long"})
    assert Report.objects.open().get().plea == "too_long"


def test_granting_lifts_the_suspension_and_undoing_resumes_it(moderator, suspended):
    suspended.post(APPEAL, {"plea": "not_me"})
    decide(moderator, "lift-suspension", Report.objects.get())
    assert "has been lifted" in suspended.get("/").text
    undo(moderator, Report.objects.get())
    assert "suspended for good. Reason: Rude" in suspended.get("/").text
    assert "has been sent" in suspended.get(APPEAL).text


def test_an_appeal_needs_a_suspension_and_a_fixed_reason(suspended, outsider):
    assert suspended.post(APPEAL, {"plea": "my own words"}).status_code == 422
    assert outsider.post(APPEAL, {"plea": "sorry"}).status_code == 409
    assert report(outsider, reason="appeal").status_code == 422
    assert outsider.post("/players/owner/report/", {"reason": "appeal"}).status_code in (404, 422)
    assert not Report.objects.exists()


def test_an_appeal_goes_with_the_account(suspended):
    suspended.post(APPEAL, {"plea": "sorry"})
    suspended.post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="owner").exists()
    assert not Report.objects.exists()


@pytest.mark.parametrize("ending", ["lift-suspension", "suspend", "the clock"])
def test_an_appeal_ends_with_its_suspension(moderator, owner, set_clock, ending):
    act(moderator, "suspend", owner.user, days=1)
    owner.post(APPEAL, {"plea": "sorry"})
    if ending == "the clock":
        set_clock(ist(13, 13))
        assert "Nothing is waiting" in moderator.get("/admin/").text
        end_expired_suspensions()
    else:
        act(moderator, ending, owner.user)
    appeal = Report.objects.get()
    assert not appeal.is_open
    assert "is over" in act(moderator, "reopen", appeal).text
