"""Every step of seeded explanations is checked against every code there is."""

import random
import re
from collections import Counter
from functools import cache

import pytest
from django.utils import translation

from games import explanations, words
from games.engine.deduction.explainer import explain
from games.engine.deduction.knowledge import Cell, Claim, Knowledge, cells_of
from games.engine.deduction.objections import objection_to
from games.engine.deduction.steps import Rule, Why, grouped
from games.engine.rules import Clue, Variant, clue_for
from tests.games.solver.oracle import all_codes

SHAPES = {
    Variant(2, 3): 15,
    Variant(3, 3): 40,
    Variant(3, 4, repeats=False): 15,
    Variant(4, 6, repeats=False): 15,
    Variant(4, 6): 30,
    Variant(5, 4): 25,
    Variant(6, 3): 15,
    Variant(3, 8): 8,
}
codes_of = cache(all_codes)


@cache
def explained(variant):
    dice, rounds = random.Random(str(variant)), []
    for _ in range(SHAPES[variant]):
        secret, guesses = dice.choice(codes_of(variant)), [dice.choice(codes_of(variant))]
        for _ in range(dice.randrange(5)):
            # Players often change just a peg or two, which makes rows worth comparing.
            near = [code for code in codes_of(variant) if clue_for(code, guesses[-1]).exact > 1]
            guesses.append(dice.choice(dice.choice([near, codes_of(variant)])))
        rows = [(guess, clue_for(secret, guess)) for guess in guesses]
        rounds.append((rows, list(explain(variant, rows))))
    return rounds


def fitting(codes, rows):
    return [code for code in codes if all(clue_for(code, guess) == clue for guess, clue in rows)]


def holds(finding, code):
    tests = {
        Claim.AT: lambda place, colour: code[place - 1] == colour,
        Claim.NOT_AT: lambda place, colour: code[place - 1] != colour,
        Claim.ABSENT: lambda colour, _: colour not in code,
        Claim.AT_LEAST: lambda colour, pegs: code.count(colour) >= pegs,
        Claim.AT_MOST: lambda colour, pegs: code.count(colour) <= pegs,
        Claim.EXACTLY: lambda colour, pegs: code.count(colour) == pegs,
    }
    return all(tests[finding.claim](*part) for part in finding.cells + finding.counts)


def is_as_said(reason, named, allowed):
    """What the reason's sentence says. `allowed` are the codes that earlier steps had left."""
    (code, clue), (other, other_clue) = (named or [("", Clue(0, 0))])[0], (named or [(0, 0)])[-1]
    marks, pegs, number = sum(clue), len(allowed[0]), reason.number
    counts = Counter(dict(reason.counts))
    fits = fitting(allowed, named)

    def known(counts):
        return all(counts <= Counter(each) for each in allowed)

    def places_for(colour):
        return {cell for each in allowed for cell in cells_of(each) if cell.colour == colour}

    def without_colour():
        return [each for each in allowed if reason.colours[0] not in each]

    return {
        Why.BLANK: lambda: clue == (0, 0),
        Why.NO_DOTS: lambda: clue.exact == 0,
        Why.ONE_COLOUR: lambda: counts == {code[0]: clue.exact} and len(set(code)) == 1,
        Why.ALL_MARKED: lambda: marks == pegs,
        Why.MARKS_EXPLAINED: lambda: known(counts) and (counts & Counter(code)).total() == marks,
        Why.MARKS_NEEDED: lambda: number == marks == max(sum(clue_for(c, code)) for c in allowed),
        Why.OTHERS_FALL_SHORT: lambda: all(
            sum(clue_for(c, code)) < marks for c in without_colour()
        ),
        Why.TOO_FEW_MARKS: lambda: all(
            code.count(colour) == n > number >= max(each.count(colour) for each in fits)
            for colour, n in counts.items()
        ),
        Why.REST_KNOWN: lambda: (
            number == marks and all(Counter(each) - Counter(code) == counts for each in fits)
        ),
        Why.ONLY_PLACES: lambda: known(counts) and len(places_for(*counts)) == counts.total(),
        Why.ALL_PLACED: lambda: (
            len(places_for(*counts)) == counts.total()
            and all(each.count(*counts) == counts.total() for each in allowed)
        ),
        Why.CODE_FULL: lambda: known(counts) and counts.total() == pegs,
        Why.MUST_FILL: lambda: not without_colour(),
        Why.DOTS_EXPLAINED: lambda: (
            len(reason.cells) == clue.exact
            and all({*reason.cells} <= {*cells_of(each)} for each in [code, *allowed])
        ),
        Why.DOTS_NEEDED: lambda: (
            number
            == clue.exact
            == len({cell for each in allowed for cell in cells_of(each)} & {*cells_of(code)})
        ),
        Why.NO_RINGS_FOR_WRONG: lambda: (
            clue.misplaced == 0
            and reason.cells[0] in cells_of(code)
            and not any(reason.cells[0] in cells_of(each) for each in allowed)
        ),
        Why.NO_RINGS_FOR_KNOWN: lambda: clue.misplaced == 0 and known(counts),
        Why.DOTS_DIFFER: lambda: (
            number == clue.exact - other_clue.exact
            and reason.places == tuple(n + 1 for n in range(pegs) if code[n] != other[n])
        ),
        Why.MARKS_DIFFER: lambda: (
            number == marks - sum(other_clue) and Counter(other) + counts == Counter(code)
        ),
        Why.MARKS_TOGETHER: lambda: not {*code} & {*other} and marks + sum(other_clue) == pegs,
        Why.SUPPOSE: lambda: not any(reason.cells[0] in cells_of(each) for each in fits),
        Why.SEARCH: lambda: not any(reason.cells[0] in cells_of(each) for each in fits),
    }[reason.why]()


@pytest.mark.parametrize("variant", SHAPES, ids=str)
def test_no_step_removes_a_true_possibility_and_together_they_remove_every_false_one(variant):
    for rows, steps in explained(variant):
        fits = fitting(codes_of(variant), rows)
        assert all(step.after.allows(code) for step in steps for code in fits)
        known = steps[-1].after if steps else Knowledge.at_start(variant)
        assert known.cells == {cell for code in fits for cell in cells_of(code)}
        assert known.code == (fits[0] if len(fits) == 1 else None)


@pytest.mark.parametrize("variant", SHAPES, ids=str)
def test_each_step_is_true_of_the_rows_that_it_names(variant):
    for rows, steps in explained(variant):
        allowed = codes_of(variant)
        for step in steps:
            named = [rows[number - 1] for number in step.rows]
            assert is_as_said(step.reason, named, allowed), (rows, step.reason)
            assert all(holds(step.finding, code) for code in fitting(allowed, named))
            assert len(named) <= 2 or step.rule >= Rule.SUPPOSE
            assert step.after != step.before
            allowed = [code for code in allowed if step.after.allows(code)]


def test_the_seeded_rounds_use_every_form_of_every_rule():
    used = {step.reason.why for v in SHAPES for _, steps in explained(v) for step in steps}
    assert used == set(Why)


@pytest.mark.parametrize("language", ["en", "hi"])
def test_a_sentence_names_just_the_rows_places_and_colours_of_its_step(language):
    steps = [s for v in SHAPES if v.colours <= 6 for _, steps in explained(v) for s in steps]
    with translation.override(language):
        for step in steps:
            reason, finding = step.reason, step.finding
            numbers = {*map(int, re.findall(r"\d+", explanations.reason_in_words(reason)))}
            may_say = {reason.number, *reason.places, *(cell.place for cell in reason.cells)}
            may_say |= {abs(count.pegs) for count in reason.counts}
            assert {*step.rows} <= numbers <= {*step.rows} | may_say

            said = explanations.finding_in_words(finding)
            names = [*words.COLOURS.items(), *words.PEG_COLOURS.items()]
            colours = {digit for digit, name in names if str(name) in said}
            assert colours == {part.colour for part in finding.cells + finding.counts}
            assert all(str(cell.place) in said for cell in finding.cells)


def test_a_small_puzzle_reads_as_a_person_would_put_it():
    rows = [("1122", Clue(0, 0)), ("3344", Clue(0, 4))]
    groups = grouped(explain(Variant(4), rows))
    assert [explanations.sentences(group.steps) for group in groups] == [
        ["Row 1 has no dots and no rings. So red and blue are not in the code."],
        [
            "Row 2 has no dots: none of its pegs is in the right place."
            " So cross out green in places 1 and 2 and yellow in places 3 and 4.",
            "Every peg in row 2 earned a dot or a ring."
            " So the code has exactly 2 green and 2 yellow.",
            "We know of 2 green and 2 yellow, which fills the code."
            " So purple and orange are not in the code.",
        ],
    ]
    assert groups[-1].after.code == "4433"
    assert groups[0].removes == [Cell(place, colour) for place in (1, 2, 3, 4) for colour in "12"]


def test_harder_rules_are_used_only_when_simpler_ones_are_spent():
    for rows, steps in explained(Variant(4)):
        for hardest in Rule:
            allowed = list(explain(Variant(4), rows, hardest))
            assert allowed == steps[: len(allowed)]
            assert all(step.rule <= hardest for step in allowed)
            assert len(allowed) == len(steps) or steps[len(allowed)].rule > hardest


def test_groups_keep_every_step_in_order():
    for _, steps in explained(Variant(4)):
        assert [step for group in grouped(steps) for step in group.steps] == steps


@pytest.mark.parametrize("variant", [Variant(4), Variant(4, 6, repeats=False)], ids=str)
def test_an_objection_follows_from_the_rows_that_it_names_alone(variant):
    dice = random.Random(1)
    for rows, _ in explained(variant):
        for guess in [*dice.sample(codes_of(variant), 3), fitting(codes_of(variant), rows)[0]]:
            objection = objection_to(guess, variant, rows)
            assert (objection is None) == bool(fitting([guess], rows))
            if objection:
                code, clue = rows[objection.row - 1]
                assert clue != objection.would_earn == clue_for(guess, code)
            if objection and objection.finding:
                fits = fitting(codes_of(variant), [rows[row - 1] for row in objection.rows])
                assert all(holds(objection.finding, code) for code in fits)
                assert not holds(objection.finding, guess)


@pytest.mark.parametrize(
    ("guess", "says"),
    [
        ("4561", "Row 1 had already ruled out red."),
        ("2561", "Row 1 had already ruled out red and blue."),
        ("3556", "Row 2 had already ruled out green in place 1."),
        ("4333", "It does not fit the clue of row 2."),
    ],
)
def test_an_objection_is_put_in_the_simplest_terms(guess, says):
    rows = [("1122", Clue(0, 0)), ("3456", Clue(0, 3))]
    assert explanations.objection_in_words(objection_to(guess, Variant(4), rows)) == says
