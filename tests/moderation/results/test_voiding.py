from games.boards.models import Result
from leaderboards import tasks
from tests.helpers import ist
from tests.moderation.acts import act


def test_a_voided_result_leaves_statistics_and_the_next_best_takes_its_place(moderator, owner):
    best = owner.win(guesses=2)
    owner.win(guesses=3)
    tasks.rebuild_leaderboards()
    act(moderator, "void", Result.objects.get(board=best["id"]))
    stats = owner.read("/stats")
    assert (stats["played"], stats["bests"]["easy"]["most_points"]) == (1, 899)
    assert owner.read("/leaderboards/best")["me"]["value"] == 899


def test_voiding_a_past_daily_takes_it_out_of_how_everyone_did(moderator, owner, friend, set_clock):
    for person in owner, friend:
        person.win("daily")
    set_clock(ist(14, 12))
    tasks.rebuild_leaderboards()
    act(moderator, "void-all-results", owner.user)
    assert friend.get("/leaderboards/?date=2031-03-12").context["crowd"].played == 1
