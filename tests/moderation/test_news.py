"""Who hears of a moderator's act, and who must not."""

from accounts.models import User
from games.boards.models import Result
from games.daily.models import DailyCode
from moderation.actions import members, reports, results
from moderation.models import ModerationEntry, Report
from tests.helpers import share_board
from tests.moderation.acts import act, decide, report, undo


def keeper():
    return User.objects.get(username="keeper")


def test_results_voided_together_are_one_notice(owner, moderator):
    for _ in range(3):
        owner.win()
    ids = ",".join(str(result.pk) for result in Result.objects.all())
    moderator.post(f"/admin/games/result/act/void/?ids={ids}", {"reason": "A solver"})
    assert [notice.text for notice in owner.user.notices.all()] == [
        "A moderator voided 3 of your results. Reason: A solver"
    ]


def test_a_voided_daily_and_an_assisted_win_are_marked(owner, moderator):
    DailyCode.objects.create(date="2031-03-11", code="1234")
    assisted = owner.send("/boards", {"mode": "archive", "date": "2031-03-11"}).json()
    owner.send(f"/boards/{assisted['id']}/coach")
    owner.play(assisted, "1234")
    daily = owner.win("daily")
    results.set_voided(keeper(), Result.objects.get(mode="daily"), "A peek", voided=True)
    assert owner.read("/table?mode=daily")["voided"]
    calendar = owner.get("/archive/").text
    assert "11 March: cracked in 1 guess, in the archive, with the coach" in calendar
    assert "12 March: voided by a moderator" in calendar
    assert ">voided<" in owner.get(f"/stats/rounds/{daily['id']}/").text


def test_a_reset_name_reaches_an_open_room(
    owner, friend, moderator, django_capture_on_commit_callbacks
):
    room = share_board(owner, friend)
    before = owner.see(room)["version"]
    with django_capture_on_commit_callbacks(execute=True):
        members.reset_name(keeper(), friend.user, "Rude")
    assert owner.see(room)["version"] > before  # Sockets send nothing for an equal one.


def test_a_moderator_cannot_read_of_reports_about_staff_in_the_log(owner, outsider, moderator):
    host = User.objects.create_superuser("the_host")
    for name in "keeper", "outsider":
        owner.send("/reports", {"username": name, "reason": "harassment"})
        report = Report.objects.get(target__username=name)
        reports.set_status(host, report, f"What owner says of {name}", status="dismissed")
    log = moderator.get("/admin/accounts/moderationentry/").text
    assert ("says of outsider" in log, "says of keeper" in log) == (True, False)
    hidden = ModerationEntry.objects.get(target_name="keeper")
    assert moderator.get(f"/admin/accounts/moderationentry/{hidden.pk}/change/").status_code == 302
    assert owner.user.notices.count() == 1


def told(person):
    return [notice.text.partition(".")[0] for notice in person.user.notices.from_the_site()]


def test_results_voided_again_after_an_undo_are_not_counted_twice(owner, friend, moderator):
    for _ in range(3):
        owner.win()
    report(friend)
    item = Report.objects.get()
    decide(moderator, "void-results-and-races", item)
    undo(moderator, item)
    decide(moderator, "void-results-and-races", item)
    assert told(owner) == ["A moderator voided 3 of your results"]
    for slug in "restore", "void":
        act(moderator, slug, Result.objects.first())
    assert [text.split()[2:4] for text in told(owner)] == [
        ["voided", "3"],
        ["restored", "1"],
        ["voided", "1"],
    ]


def test_a_reporter_is_told_only_the_outcome_that_stands(owner, friend, moderator):
    report(friend)
    item = Report.objects.get()
    decide(moderator, "suspend", item)
    undo(moderator, item)
    assert told(friend) == ["A moderator is looking at your report again"]
    decide(moderator, "dismiss", item)
    assert told(friend) == ["A moderator read your report and found nothing to act on"]
