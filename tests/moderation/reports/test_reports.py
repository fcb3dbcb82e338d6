from moderation.models import Report
from tests.moderation.acts import act, report


def test_repeated_reports_merge_and_are_limited(owner, outsider):
    assert [report(outsider).status_code for _ in range(11)] == [200] * 10 + [429]
    assert Report.objects.get().times == 10


def test_a_closed_report_tells_the_reporter_and_can_be_reopened(moderator, owner, outsider):
    report(outsider)
    assert "owner: cheating" in moderator.get("/admin/").text
    act(moderator, "dismiss", Report.objects.get())
    assert "Nothing is waiting" in moderator.get("/admin/").text
    assert "found nothing to act on" in outsider.get("/").text
    assert "moderator" not in owner.get("/").text
    act(moderator, "reopen", Report.objects.get())
    assert Report.objects.open().count() == 1


def test_a_moderator_does_not_see_who_reported_them(moderator, outsider):
    report(outsider, "keeper")
    pages = [
        "/admin/",
        "/admin/social/report/",
        f"/admin/social/report/{Report.objects.get().pk}/change/",
    ]
    assert not any("outsider" in moderator.get(page, follow=True).text for page in pages)
