"""The lessons. The first four need no reading: their words only repeat what is drawn."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext_lazy as _

from common.text import Text


@dataclass(frozen=True)
class Task:
    """One board. What ends it depends on its kind.

    - earn: the secret shows, and a row must earn the `clue`.
    - fit: a row must fit the clues that the secret gave the `rows`.
    - crack: the secret is guessed as in a round.
    - split: whatever its clue, a row must leave at most `most` of the codes that fit the `rows`.
    """

    kind: Literal["earn", "fit", "crack", "split"]
    text: Text
    pegs: int
    colours: int
    secret: str = ""
    rows: str = ""
    clue: tuple[int, int] = (0, 0)
    most: int = 0
    guide: str = ""
    """An answer that a pointing hand leads through."""


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: Text
    art: str
    tasks: list[Task]


LESSONS = [
    Lesson(
        "dots",
        _("A dot"),
        "12 12",
        [
            Task(
                "earn",
                _("Copy the code. A peg in the right place earns a dot."),
                2,
                3,
                secret="12",
                clue=(2, 0),
                guide="12",
            ),
            Task("earn", _("Now earn three dots."), 3, 3, secret="313", clue=(3, 0)),
            Task("earn", _("Earn just one dot."), 2, 3, secret="23", clue=(1, 0), guide="21"),
            Task("earn", _("Earn just two dots."), 3, 3, secret="112", clue=(2, 0)),
        ],
    ),
    Lesson(
        "blanks",
        _("No match"),
        "12 33",
        [
            Task(
                "earn",
                _("A colour that is not in the code earns nothing. Earn nothing at all."),
                2,
                3,
                secret="12",
                clue=(0, 0),
                guide="33",
            ),
            Task("earn", _("Earn nothing again."), 3, 3, secret="313", clue=(0, 0)),
            Task(
                "fit",
                _("Now the code is hidden. These colours earned nothing, so which is left?"),
                2,
                3,
                secret="22",
                rows="13",
            ),
            Task(
                "fit",
                _("Neither row earned anything. Find the code."),
                3,
                4,
                secret="111",
                rows="232 444",
            ),
        ],
    ),
    Lesson(
        "rings",
        _("A ring"),
        "12 21",
        [
            Task(
                "earn",
                _("The right colour in the wrong place earns a ring. Earn two rings."),
                2,
                3,
                secret="12",
                clue=(0, 2),
                guide="21",
            ),
            Task(
                "earn", _("Move every peg, and earn three rings."), 3, 3, secret="123", clue=(0, 3)
            ),
            Task("earn", _("Earn just one ring."), 2, 3, secret="32", clue=(0, 1)),
            Task(
                "fit",
                _("Two rings: both colours are right, and both places are wrong. Find the code."),
                2,
                3,
                secret="13",
                rows="31",
            ),
        ],
    ),
    Lesson(
        "crack",
        _("Crack a code"),
        "-- 31",
        [
            Task(
                "fit",
                _("One row says which colour is out. The other says where the rest go."),
                2,
                3,
                secret="32",
                rows="11 23",
            ),
            Task("crack", _("Guess, read the clue, and guess again."), 2, 3, secret="31"),
            Task("crack", _("Now crack a code of three pegs."), 3, 3, secret="232"),
        ],
    ),
    Lesson(
        "repeats",
        _("Colours that repeat"),
        "111 122",
        [
            Task(
                "earn",
                _(
                    "Each peg of the code is matched only once. Play three reds: they earn just"
                    " one dot."
                ),
                3,
                3,
                secret="123",
                clue=(1, 0),
                guide="111",
            ),
            Task(
                "earn",
                _("The code has two blues. Earn two rings and no dot."),
                3,
                3,
                secret="221",
                clue=(0, 2),
            ),
            Task(
                "fit",
                _("Two dots for three reds means exactly two reds. Find the code."),
                3,
                3,
                secret="131",
                rows="111 121",
            ),
        ],
    ),
    Lesson(
        "counting",
        _("Count the colours"),
        "3333 3344",
        [
            Task(
                "fit",
                _("A row of one colour tells how many of it there are. Build any code that fits."),
                4,
                4,
                secret="1122",
                rows="1111 2222",
            ),
            Task(
                "fit",
                _("Every peg earned a ring, so you have all the colours. Find their places."),
                4,
                4,
                secret="4433",
                rows="3344",
            ),
            Task(
                "fit",
                _("Count each colour first. Then the last row gives the places."),
                4,
                4,
                secret="2211",
                rows="1111 4433 1132",
            ),
        ],
    ),
    Lesson(
        "compare",
        _("Change one peg"),
        "123 143",
        [
            Task(
                "fit",
                _(
                    "These rows differ in one place, and one has an extra dot. Build a code that"
                    " fits both."
                ),
                3,
                4,
                secret="144",
                rows="123 143",
            ),
            Task(
                "fit",
                _("Each row changes one peg of the row before. See what each change did."),
                4,
                6,
                secret="5634",
                rows="1234 5234 5264 5664",
            ),
        ],
    ),
    Lesson(
        "fit",
        _("Test before you check"),
        "1122 13--",
        [
            Task(
                "fit",
                _("A good guess could be the code. Build any row that would have given this clue."),
                4,
                6,
                secret="1345",
                rows="1122",
            ),
            Task(
                "fit",
                _("Now fit two clues. Ask of each row: if mine were the code, would it earn that?"),
                4,
                6,
                secret="3632",
                rows="1122 1344",
            ),
            Task(
                "fit",
                _("Only one code fits all of these. Test yours against every row."),
                4,
                6,
                secret="3632",
                rows="1122 1344 3526 1462",
            ),
        ],
    ),
    Lesson(
        "suppose",
        _("Suppose"),
        "1-- 2--",
        [
            Task(
                "fit",
                _(
                    "Row 1 has one dot. Suppose it is the first peg, and see whether the other"
                    " rows can hold. If not, try the next."
                ),
                3,
                4,
                secret="424",
                rows="123 144 342",
            ),
            Task(
                "fit",
                _("No row settles anything alone. Suppose, test, and cross out on the notepad."),
                4,
                4,
                secret="2413",
                rows="1234 2143 1423 3412",
            ),
        ],
    ),
    Lesson(
        "split",
        _("A guess that tells most"),
        "113 114 115",
        [
            Task(
                "split",
                _(
                    "A few codes are left. Find one guess that gives each a different clue. It"
                    " need not be one of them."
                ),
                3,
                6,
                secret="113",
                rows="112 111 116 212",
                most=1,
            ),
            Task(
                "split",
                _(
                    "You know the colours, but not their order. Find one guess that leaves at"
                    " most two codes, whatever its clue."
                ),
                4,
                6,
                secret="1234",
                rows="1243",
                most=2,
            ),
        ],
    ),
    Lesson(
        "opening",
        _("A good first guess"),
        "1122 1123",
        [
            Task(
                "split",
                _("Start with four reds, and see how many codes each clue would leave."),
                4,
                6,
                most=625,
                guide="1111",
            ),
            Task(
                "split",
                _("Now find a first guess that leaves fewer than 300 codes, whatever its clue."),
                4,
                6,
                most=299,
            ),
        ],
    ),
]
BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
# The lesson that helps with each of a review's slips.
FOR_SLIP = {
    "weak_opening": "opening",
    "told_little": "split",
    "ignored_clue": "fit",
    "missed_last_code": "fit",
}
