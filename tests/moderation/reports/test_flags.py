from statistics import mean

import pytest

from benchmarks import fair_play as simulation
from games.boards.models import Result
from games.engine import rules
from games.engine.solver.perfect_play import play_out
from games.review import reviews
from moderation import tasks
from moderation.fair_play import LUCK_BETS
from moderation.models import Report
from tests.helpers import ist
from tests.moderation.acts import act, page_of

SMALL = rules.Variant(3, 4)


def flag():
    reviews.catch_up()
    tasks.flag_implausible_play()
    return dict(Report.objects.open().values_list("target__username", "evidence"))


@pytest.mark.parametrize("level", [simulation.FORGETFUL, simulation.SOUND, simulation.PERFECT])
def test_over_every_secret_no_bet_on_luck_gains_from_honest_play(level):
    rounds = simulation.every_round(SMALL, level)
    *on_wins, on_clues = (mean(map(bet, rounds)) for bet in LUCK_BETS)
    assert on_wins == pytest.approx([1] * len(on_wins))
    assert 0.95 < on_clues <= 1


def test_a_small_simulation_flags_cheats_and_no_honest_player():
    honest, cheats = simulation.honest_players(SMALL), simulation.cheats(SMALL)
    assert not any(simulation.flagged_after(play, 20) for play in honest.values())
    for name in "Knows the code, gives it on row 2", "Solver, 2 s a row":
        assert len(simulation.flagged_after(cheats[name], 10)) == 10


def test_implausible_play_is_flagged_once_and_not_punished(
    moderator, owner, friend, outsider, set_clock
):
    for _ in range(3):
        owner.win(guesses=1)
        friend.play(friend.open(secret="1234"), "1122", "1243", "2134", "1234")
    outsider.win(guesses=1)
    flag()
    flags = flag()
    assert flags.keys() == {"owner", "friend"}
    assert "3 were won while 10 or more codes still fitted" in flags["owner"]
    assert "under a second a row" in flags["friend"]
    about_owner = Report.objects.get(target=owner.user)
    assert "honest players are this lucky" in moderator.get(page_of(about_owner)).text
    assert not Result.objects.filter(voided=True).exists()
    assert not owner.user.notices.from_the_site().exists()
    set_clock(ist(12, 13))
    act(moderator, "dismiss", about_owner)
    assert flag().keys() == {"friend"}


def test_perfect_play_is_flagged_only_in_a_long_run_at_speed(owner, friend, set_clock):
    guesses, second = play_out(rules.EASY.variant, "3632"), 0
    assert len(guesses) >= 4

    def play(person, pace):
        nonlocal second
        board = person.open(secret="3632")
        for guess in guesses:
            second += pace
            set_clock(ist(12, 13, *divmod(second, 60)))
            board = person.play(board, guess)

    for _ in range(8):
        play(owner, 2)
        play(friend, 5)
    assert not any("inhuman" in evidence for evidence in flag().values())
    play(owner, 2)
    play(friend, 5)
    assert [name for name, evidence in flag().items() if "inhuman" in evidence] == ["owner"]


def test_a_code_that_a_friend_built_is_no_evidence(owner, friend):
    for code in "1111", "1112", "1113", "1114":
        owner.play(owner.attempt(friend.challenge(code)).json(), code)
    assert flag() == {}
