import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Club, Membership
from games.boards.models import Result
from leaderboards.tasks import rebuild_leaderboards
from moderation.actions import results
from moderation.models import Contact, ModerationEntry, Report
from social import tasks
from social.clubs import clubs
from tests.helpers import PASSWORD, Person, at_once, ist, member, on_one_line
from tests.moderation.acts import decide
from tests.social.clubs.helpers import manage, new_club, open_room


def league(person, club):
    return [tuple(place.values()) for place in person.read(f"/clubs/{club['id']}")["league"]]


def winners(person, club):
    weeks = person.get(club["url"]).context["past_weeks"]
    return [(week.monday.day, week.winners, week.guesses) for week in weeks]


def roles(club):
    found = Membership.objects.filter(club=club["id"])
    return dict(found.values_list("user__username", "role"))


def test_members_who_are_not_friends_see_one_league(owner, friend, outsider, set_clock):
    club = new_club(owner, friend, outsider)
    outsider.post("/leaderboards/visibility/", {"shown": "no"})
    set_clock(ist(11, 12))
    outsider.win("daily", 3)
    owner.win("daily", 5)
    set_clock(ist(12, 12))
    friend.win("daily", 3)
    owner.lose("daily")
    expected = [("friend", 1, 25), ("outsider", 1, 25), ("owner", 3, 27)]
    assert league(owner, club) == league(outsider, club) == expected
    assert "The Raos" in outsider.get("/standings/").text
    assert "2 of 3 have played today" in outsider.get("/together/").text


def test_a_week_without_a_win_has_no_trophy(owner, friend, set_clock):
    club = new_club(owner, friend)
    owner.lose("daily")
    friend.lose("daily")
    assert "🏆" not in owner.get(club["url"]).text
    set_clock(ist(17, 12))
    rebuild_leaderboards()
    assert winners(owner, club) == []
    assert "🏆" not in owner.get("/leaderboards/?kind=week").text
    owner.win("daily")
    assert owner.get(club["url"]).text.count("🏆") == 1


def test_todays_rows_are_shown_only_to_one_who_has_finished(owner, outsider):
    club = new_club(owner, outsider)
    outsider.win("daily")
    board = owner.play(owner.open("daily", secret="1234"), "6666")
    assert "purple, purple" not in owner.get(club["url"]).text
    owner.play(board, "1234")
    assert "purple, purple" in owner.get(club["url"]).text


@pytest.mark.parametrize("later", ["joins", "leaves", "is deleted", "is removed", "the job runs"])
def test_nothing_that_happens_later_changes_a_past_weeks_winner(
    owner, friend, outsider, set_clock, later
):
    club = new_club(owner, friend)
    for person, guesses in (owner, 5), (friend, 4), (outsider, 2):
        person.win("daily", guesses)
    set_clock(ist(25, 12))
    if later == "joins":
        outsider.send("/clubs/join", {"code": club["join_code"]})
    elif later == "leaves":
        friend.post(f"/clubs/{club['id']}/leave/")
    elif later == "is deleted":
        friend.post("/accounts/delete/", {"password": PASSWORD})
    elif later == "is removed":
        manage(owner, club, "remove", friend)
    else:
        tasks.store_club_weeks()
    assert Club.objects.get().open_week.day == 24
    name = "a former player" if later == "is deleted" else "friend"
    assert winners(owner, club) == [(10, [name], 70)]


def test_a_week_waits_for_sundays_late_finish_and_follows_a_void(
    owner, friend, moderator, set_clock
):
    club = new_club(owner, friend)
    set_clock(ist(16, 23, 50))
    owner.win("daily", 5)
    late = friend.play(friend.open("daily", secret="1234"), "5555")
    set_clock(ist(17, 0, 30))
    assert winners(owner, club) == []
    friend.play(late, "1234")
    set_clock(ist(17, 1, 1))
    assert winners(owner, club) == winners(friend, club) == [(10, ["friend"], 68)]
    rounds = Result.objects.filter(player__user=friend.user)
    moderator.user.refresh_from_db()
    results.mark(moderator.user, friend.user, rounds, "Known beforehand", True)
    assert winners(owner, club) == [(10, ["owner"], 71)]


def test_two_with_a_block_see_only_each_others_line_in_the_league(owner, blocked):
    club = new_club(owner, blocked)
    for person in owner, blocked:
        person.win("daily")
    room = open_room(owner, club)
    page = blocked.get(club["url"])
    assert [(line.user.username, bool(line.today)) for line in page.context["table"]] == [
        ("blocked", True),
        ("owner", False),
    ]
    assert room["url"] not in page.text
    assert blocked.read(f"/clubs/{club['id']}")["members"] == ["blocked"]
    assert blocked.read("/waiting")["items"] == []


def test_a_link_leads_a_visitor_through_sign_up_into_the_club(owner):
    club, visitor = new_club(owner), Person()
    page = visitor.get(f"/join/{club['join_code'].lower()}/", follow=True)
    assert "The Raos" in page.text
    assert "owner" not in page.text
    sign_up = visitor.post(page.redirect_chain[-1][0]).url
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    assert visitor.post(sign_up, form, follow=True).redirect_chain[-1][0] == club["url"]
    assert roles(club) == {"owner": "owner", "newcomer": "member"}


def test_looking_at_a_link_joins_nothing(owner, outsider):
    club = new_club(owner)
    outsider.get(f"/join/{club['join_code']}/", follow=True)
    assert roles(club) == {"owner": "owner"}


def test_a_removed_member_stays_out_until_the_link_is_renewed(owner, outsider):
    club = new_club(owner, outsider)
    room = open_room(owner, club, "coop")
    assert outsider.act(room, "join").status_code == 200
    manage(owner, club, "remove", outsider)
    assert outsider.get(f"/api/rooms/{room['id']}").status_code == 404
    assert outsider.act(room, "join").status_code == 403
    assert outsider.send("/clubs/join", {"code": club["join_code"]}).json()["error"] == "removed"
    manage(owner, club, "renew")
    assert outsider.send("/clubs/join", {"code": club["join_code"]}).status_code == 404
    assert outsider.send("/clubs/join", {"code": Club.objects.get().join_code}).status_code == 200


def test_a_club_passes_to_a_deputy_and_ends_with_its_last_member(owner, friend, outsider):
    club = new_club(owner, friend, outsider)
    manage(friend, club, "owner", outsider)
    manage(owner, club, "deputy", outsider)
    manage(outsider, club, "remove", owner)
    assert roles(club) == {"owner": "owner", "friend": "member", "outsider": "deputy"}
    owner.post("/accounts/delete/", {"password": PASSWORD})
    assert roles(club) == {"friend": "member", "outsider": "owner"}
    manage(outsider, club, "owner", friend)
    assert roles(club) == {"friend": "owner", "outsider": "deputy"}
    for person in friend, outsider:
        person.post(f"/clubs/{club['id']}/leave/")
    assert not Club.objects.exists()


def test_one_tap_opens_a_night_that_the_club_is_invited_to_and_keeps(owner, friend, outsider):
    club = new_club(owner, friend, outsider)
    room = open_room(owner, club)
    assert open_room(owner, club) == room
    assert [item["id"] for item in outsider.read("/waiting")["items"]] == [room["id"]]
    outsider.act(room, "join")
    owner.act(room, "start")
    for person in owner, outsider:
        person.act(room, "leave")
    (night,) = friend.get(club["url"]).context["nights"]
    assert friend.get(night.get_absolute_url()).status_code == 200


def test_a_challenge_goes_once_to_everybody_in_reach(owner, outsider, blocked):
    club, challenge = new_club(owner, outsider, blocked), owner.challenge()
    for _ in range(2):
        owner.post(f"/clubs/{club['id']}/challenges/{challenge['id']}/")
    assert [len(each.read("/waiting")["items"]) for each in (outsider, blocked)] == [1, 0]


def test_a_club_is_no_way_round_the_limit_on_challenges_or_a_moderators_counts(owner, outsider):
    club = new_club(owner, outsider)
    for colour in "123456":
        challenge = owner.send("/challenges", {"code": colour * 4}).json()
        owner.post(f"/clubs/{club['id']}/challenges/{challenge['id']}/")
    assert len(outsider.read("/waiting")["items"]) == 5
    open_room(owner, club)
    assert dict(Contact.objects.values_list("kind", "times")) == {"challenge": 5, "invitation": 1}


def test_a_board_for_one_friend_is_not_the_clubs(owner, friend):
    for_all = open_room(owner, new_club(owner, friend), "coop")
    form = {"kind": "coop", "pace": "days", "username": "friend"}
    assert owner.post("/rooms/", form).url != for_all["url"]


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 41, "see https://x.test"])
def test_a_bad_name_is_refused(owner, name):
    assert owner.send("/clubs", {"name": name}).json()["error"] == "bad_name"


def test_a_name_stays_text_and_a_repeat_makes_one_club(owner):
    club = new_club(owner, name=" <b>x</b>\n&  co ")
    assert new_club(owner, name="<b>x</b> & co") == club
    assert "&lt;b&gt;x&lt;/b&gt; &amp; co" in owner.get(club["url"]).text


@pytest.mark.django_db(transaction=True)
def test_two_who_join_together_cannot_overfill_a_club(monkeypatch):
    monkeypatch.setattr(clubs, "MOST_MEMBERS", 2)
    code = {"code": new_club(member("owner"))["join_code"]}
    joins = [lambda each=member(name): each.send("/clubs/join", code) for name in ("one", "two")]  # noqa: B008
    assert sorted(answer.status_code for answer in at_once(*joins)) == [200, 409]


def test_the_page_makes_as_many_queries_for_many_members_as_for_few(owner):
    club, counts = new_club(owner), []
    owner.win("daily")
    for names in ["one"], ["two", "three", "four"]:
        for each in map(member, names):
            each.send("/clubs/join", {"code": club["join_code"]})
            each.win("daily")
        owner.get(club["url"])
        with CaptureQueriesContext(connection) as queries:
            owner.get(club["url"])
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_reported_name_is_reset_and_a_club_closed_in_the_admin(owner, outsider, moderator):
    club = new_club(owner, name="Rude words")
    for _ in range(2):
        outsider.post(f"/clubs/join/{club['join_code']}/report/")
    report = Report.objects.get()
    assert "Rude words" in moderator.get(f"/admin/social/report/{report.pk}/change/").text
    moderator.post(f"/admin/social/report/{report.pk}/decide/reset-club-name/", {"reason": "Rude"})
    assert Club.objects.get().name.endswith(" club")
    assert "A moderator changed your club’s name" in owner.get("/you/").text
    assert "Choose another" in manage(owner, club, "change", name="rude WORDS").text
    moderator.post(f"/admin/social/report/{report.pk}/undo/", {"reason": "Mistake"})
    assert Club.objects.get().name == "Rude words"

    room = open_room(owner, club)
    assert club["join_code"] not in moderator.get(f"/admin/accounts/club/{club['id']}/change/").text
    moderator.post(f"/admin/accounts/club/act/close-club/?ids={club['id']}", {"reason": "Spam"})
    assert "A moderator has closed this club" in on_one_line(owner.get(club["url"]))
    assert outsider.send("/clubs/join", {"code": club["join_code"]}).status_code == 404
    assert outsider.act(room, "join").json()["error"] == "room_closed"
    assert ModerationEntry.objects.filter(action="closed club").exists()
    assert [each["name"] for each in owner.download()["clubs"]] == ["Rude words"]


def test_a_reporter_does_not_learn_who_owns_the_club(owner, outsider):
    outsider.post(f"/clubs/join/{new_club(owner)['join_code']}/report/")
    account = outsider.download()["account"]
    assert [each["name"] for each in account["clubs_reported"]] == ["The Raos"]
    assert "owner" not in str(account)


def test_a_verdict_spares_a_name_that_was_chosen_after_the_report(owner, outsider, moderator):
    club = new_club(owner, name="Rude words")
    outsider.post(f"/clubs/join/{club['join_code']}/report/")
    manage(owner, club, "change", name="Kind words")
    assert "does not apply" in decide(moderator, "reset-club-name", Report.objects.get()).text
