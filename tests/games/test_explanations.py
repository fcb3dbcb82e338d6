import pytest
from django.utils import translation

from games.engine.deduction.knowledge import Claim, Count, Finding
from games.explanations import finding_in_words


@pytest.mark.parametrize(
    ("counts", "english", "hindi"),
    [
        ([Count("2", 1)], "1 blue", "1 नीली गोटी है"),
        ([Count("3", 2)], "2 green", "2 हरी गोटियाँ हैं"),
        ([Count("1", 1), Count("8", 1)], "1 red and 1 black", "1 लाल गोटी और 1 काली गोटी हैं"),
    ],
)
def test_colours_and_verbs_agree_with_the_pegs_that_are_counted(counts, english, hindi):
    finding = Finding(Claim.EXACTLY, counts=tuple(counts))
    assert finding_in_words(finding) == f"So the code has exactly {english}."
    with translation.override("hi"):
        assert finding_in_words(finding) == f"इसलिए कोड में ठीक {hindi}।"
