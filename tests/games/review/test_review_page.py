import html
import random
import re
from collections import Counter

import pytest
from pytest_django.asserts import assertInHTML

from games.engine.rules import Variant, clue_for
from games.engine.solver import perfect_play
from games.engine.solver.position import Position
from games.engine.solver.review import review_on
from games.review import advice


def lead_of(person, secret, guesses):
    board = person.play(person.open(secret=secret), *guesses.split())
    if board["status"] == "playing":
        person.give_up(board)
    page = person.get(f"/stats/rounds/{board['id']}/").text
    heading = re.search(r'lesson">\s*<h2>(.*?)</h2>', page)[1]
    return html.unescape(re.sub("<.*?>", "", heading))


@pytest.mark.parametrize(
    ("guesses", "says"),
    [
        ("1155 1234 3632", "Row 2 cost you most. Row 1 had already ruled out red."),
        ("1122 1122 3632", "Row 2 cost you most. It was the same as row 1, so it told you nothing"),
        ("1111 3632", "Row 1 cost you most. It was all red, so it could only count that one"),
        ("1112 3632", "Row 1 cost you most. It was mostly red"),
        ("1234 1235 3632", "Row 2 cost you most. It changed just one peg of row 1, with "),
        ("1122 1344 3526 1462 3633 3632", "Row 5 cost you most. Only one code was left, and this"),
        ("1122 1344 3526 1462 3632", "Well played! Every row brought you closer"),
        ("3632", "What luck! You hit the code while 1,296 were still possible."),
        ("1122", "You made no slip. When the round ended, 256 codes were left."),
    ],
)
def test_the_review_leads_with_what_mattered_most(guest, guesses, says):
    assert lead_of(guest, "3632", guesses).startswith(says)


def test_playing_as_the_engine_does_is_called_perfect(guest):
    guesses = perfect_play.play_out(Variant(4), "3632")
    assert lead_of(guest, "3632", " ".join(guesses)).startswith("Perfect play!")


@pytest.mark.parametrize("opening", ["1122", "3535", "11223", "44556", "112233", "112234"])
def test_opening_with_two_pairs_is_never_a_fault(opening):
    (row,) = review_on(
        Variant(len(opening)), [(opening, clue_for("6" * len(opening), opening))]
    ).rows
    assert row.slip is None


def test_what_is_said_for_a_better_guess_is_true_of_the_codes_left():
    dice, said = random.Random(1), set()
    for _ in range(80):
        secret, *guesses, guess = dice.sample(Position.on(Variant(4)).codes(), dice.randint(3, 5))
        position = Position.on(Variant(4), [(code, clue_for(secret, code)) for code in guesses])
        guess = dice.choice([guess, *position.codes()[:1]])
        cost, better = perfect_play.judge(position, guess)
        if not cost:
            continue
        codes = position.codes()
        own, other = (Counter(clue_for(code, each) for code in codes) for each in (guess, better))
        worst, own_worst = max(other.values()), max(own.values())
        truths = {
            "This was the only code": codes == [better],
            "It might have been the code. If not": better in codes and worst == 1,
            "Whatever its clue, you would": worst == 1,
            f"Whatever its clue, it leaves {worst} codes": worst < own_worst,
            "It might have been the code, and yours": better in codes and guess not in codes,
            f"It sorts the codes left into {len(other)} groups": len(other) > len(own),
            "It usually leaves fewer": position.expected(better) < position.expected(guess),
            "The codes that it leaves are easier": True,
        }
        sentence = advice.why_better(position, guess, better)
        assert any(is_true and sentence.startswith(start) for start, is_true in truths.items())
        said.add(sentence[:25])
    assert len(said) >= 5


def test_no_row_is_said_to_cost_most_when_the_winning_one_cost_more(guest):
    assert lead_of(guest, "4265", "5255 5244 4265").startswith("Row 2 is the one to learn from.")


def test_missed_codes_are_offered_only_while_there_is_one_to_solve(guest):
    board = guest.play(guest.open(secret="3632"), "1122", "1344", "3526", "1462", "3633", "3632")
    page = f"/stats/rounds/{board['id']}/"
    assert "Solve the codes you missed" in guest.get(page).text
    puzzle = guest.send("/puzzles", {"kind": "own"}).json()
    guest.send(f"/puzzles/{puzzle['id']}/answers", {"code": "3632"})
    assert "Solve the codes you missed" not in guest.get(page).text


def test_in_hindi_a_score_is_given_with_its_unit(guest):
    page = guest.get(f"/stats/rounds/{guest.win()['id']}/", headers={"Accept-Language": "hi"})
    assertInHTML("<h1>2 अंदाज़ों में कोड तोड़ा</h1>", page.text)
