import pytest

from accounts.models import User
from games.boards.models import Result
from games.review import reviews
from moderation.actions.verdicts import VERDICTS
from moderation.admin import play_comparison
from moderation.models import ModerationEntry, Report
from tests.helpers import ist, member, on_one_line
from tests.moderation.acts import act, decide, page_of, report, undo

STANDING = ["username", "suspended_until", "barred_from_social", "barred_from_leaderboards"]


def state_of(person):
    user = User.objects.values_list(*STANDING).get(pk=person.user.pk)
    return user, list(Result.objects.order_by("pk").values_list("voided", flat=True))


@pytest.mark.parametrize(
    ("reason", "verdict"),
    [
        ("name", "reset-name"),
        ("harassment", "bar-from-social-features"),
        ("harassment", "suspend"),
        ("cheating", "bar-from-leaderboards"),
        ("cheating", "void-results-and-races"),
    ],
)
def test_a_verdict_acts_once_closes_its_group_and_is_undone_exactly(
    moderator, owner, friend, outsider, reason, verdict
):
    owner.win()
    owner.win()
    act(moderator, "void", Result.objects.first())
    for reporter in friend, outsider:
        report(reporter, reason=reason)
    first, second = Report.objects.order_by("pk")
    before = state_of(owner)
    assert "Nothing is waiting" in decide(moderator, verdict, first).text
    assert state_of(owner) != before
    assert "took action" in outsider.get("/").text
    entries = ModerationEntry.objects.count()
    assert "already closed" in decide(moderator, verdict, second).text
    assert ModerationEntry.objects.count() == entries

    assert "Undone" in undo(moderator, second).text
    assert (state_of(owner), Report.objects.open().count()) == (before, 2)
    assert "nothing to undo" in undo(moderator, first).text


def test_the_next_report_is_about_the_same_member_and_then_the_oldest(
    moderator, owner, friend, outsider
):
    report(owner, "outsider")
    report(friend, reason="name")
    report(outsider, reason="harassment")
    oldest, name, harassment = Report.objects.order_by("pk")
    assert "owner: harassment, name" in moderator.get("/admin/").text
    assert moderator.get(page_of(harassment)).context["next_report"] == oldest
    assert decide(moderator, "dismiss", name).redirect_chain == [(page_of(harassment), 302)]
    assert decide(moderator, "dismiss", harassment).redirect_chain == [(page_of(oldest), 302)]


def test_a_verdict_needs_a_reason_and_must_fit_the_report(moderator, owner, friend):
    report(friend, reason="name")
    item = Report.objects.get()
    assert "Choose a reason" in decide(moderator, "reset-name", item, reason=" ").text
    assert "does not apply" in decide(moderator, "bar-from-leaderboards", item).text
    assert decide(moderator, "banish", item).status_code == 404
    assert not ModerationEntry.objects.exists()
    decide(moderator, "reset-name", item, reason="", usual="The name is rude or hurtful.")
    assert "Reason: The name is rude or hurtful." in owner.get("/").text


def test_undoing_a_suspension_leaves_a_later_one_alone(moderator, owner, friend):
    report(friend)
    decide(moderator, "suspend", Report.objects.get())
    act(moderator, "suspend", owner.user, reason="Something else", days=30)
    undo(moderator, Report.objects.get())
    assert User.objects.get(pk=owner.user.pk).is_suspended
    assert Report.objects.get().is_open


def test_the_page_shows_earlier_reports_by_and_about_each_but_none_about_staff(
    moderator, owner, friend, outsider
):
    report(outsider, "friend", "name")
    report(owner, "outsider", "harassment")
    act(moderator, "dismiss", Report.objects.latest("pk"))
    report(friend, "keeper")
    report(friend)
    records = moderator.get(page_of(Report.objects.latest("pk"))).context["records"]
    assert {record.title: record.counts for record in records} == {
        "About owner": [],
        "By owner": [("dismissed", 1)],
        "About friend": [("open", 1)],
        "By friend": [],
    }


def test_rounds_show_cost_luck_and_time_against_the_sites_players(
    moderator, owner, set_clock, monkeypatch
):
    others = [member(f"other{number}") for number in range(10)]
    boards = [(p, p.play(p.open(secret="1234"), "5555")) for p in [owner, *others]]
    for second, (person, board) in enumerate(boards):
        set_clock(ist(12, 12, 0, 7 + 2 * second))
        person.play(board, "1234")
    reviews.catch_up()
    report(others[0])
    page = on_one_line(moderator.get(page_of(Report.objects.get())))
    assert "1 Easy round cannot say much." in page
    assert "much faster than most players: 7.0 seconds a row, where 18.0 is usual." in page
    assert "Their guesses are about as good as most players’" in page
    first = Result.objects.get(player=owner.user.player).board.review.round.rows[0]
    assert all(f"<td>{cell}</td>" in page for cell in (f"{first.cost:.2f}", first.luck, "7s"))

    monkeypatch.setattr(play_comparison, "FEWEST_ROUNDS", 1)
    others[4].win("daily", 1)
    headlines = [[f.headline for f in play_comparison.compare(p.user)] for p in (owner, others[4])]
    assert headlines == [
        ["Something stands out in their 1 Easy round."],
        [
            "Lucky shots: 1 in their last 1 daily win.",
            "Nothing is unusual in their 1 Easy round.",
        ],
    ]


def test_the_log_names_rounds_in_words_and_its_links_survive_a_name_reset(moderator, owner):
    for _ in range(4):
        owner.win(guesses=3)
    act(moderator, "void-all-results", owner.user)
    act(moderator, "reset-name", owner.user)
    ModerationEntry.objects.create(moderator="keeper", action="voided results", detail="7, 8")
    name = User.objects.get(pk=owner.user.pk).username
    log = moderator.get("/admin/accounts/moderationentry/").text
    assert "Unlimited, Easy, 12 Mar 2031, won in 3; and 1 more" in log
    assert "2 rounds" in log
    assert f'<a href="{page_of(owner.user)}">{name} (then owner)</a>' in log
    for path, rows in ("accounts/moderationentry", 2), ("games/result", 4):
        for term in "owner", name:
            assert moderator.get(f"/admin/{path}/?q={term}").context["cl"].result_count == rows


def test_the_names_that_decided_reports_store_do_not_change():
    assert set(VERDICTS) >= {
        "reset-name",
        "bar-from-social-features",
        "void-results-and-races",
        "bar-from-leaderboards",
        "suspend",
        "lift-suspension",
        "keep-suspension",
        "dismiss",
        "mark-as-handled",
    }
