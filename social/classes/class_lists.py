"""Reads the pupils' names out of a list that was pasted from a document or a spreadsheet."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

from accounts.names import tidy_words

FULL_NAME = re.compile(
    r"((full|pupil|student|child|learner)(['’]?s|s['’])? )?names?|pupils?|students?|children"
    r"|name of (the )?(pupil|student|child)|(छात्र|छात्रा|विद्यार्थी|बच्चे)( का नाम)?|(पूरा )?नाम"
)
FIRST_NAME = re.compile(r"(first|given|fore) ?name|first|पहला नाम|प्रथम नाम")
LAST_NAME = re.compile(r"(last|family|sur) ?name|last|उपनाम|कुलनाम|सरनेम")
TITLE = re.compile(
    r"(class|grade|year|section|form|कक्षा)\b.*\d.*|class list|register|.+['’]s class"
)
NUMBERING = re.compile(r"^(\d{1,3} ?[.):-]? +|\d{1,3}[.)])(?=\D)")
BULLET = re.compile(r"^[•*·–-] +")
TOTAL = re.compile(r"(total|कुल)( (pupils|students|छात्र))?[ :=-]*\d*")
GROUP = re.compile(r"(boys|girls|लड़के|लड़कियाँ|लड़कियां|छात्राएँ|छात्राएं)[ :(-]*\d*\)?")
# A list that is copied from the top of an e-mail has an address after each name.
ADDRESS = re.compile(r" ?<[^<> ]+@[^<> ]+>$")
NOT_A_NAME = re.compile(r"[\d\W]*|.*@.*")
DELIMITERS = "\t;,"

Cells = list[list[str]]


@dataclass
class ClassList:
    names: list[str]
    table: Cells
    columns: list[int]
    """The columns of the table that the names were made of."""
    is_unclear: bool = False
    """Several columns hold words, and no heading says which are the name."""


def read(pasted: str, chosen: list[int] | None = None) -> ClassList:
    """`chosen` is the teacher's choice of columns, once the preview has asked."""
    table = _without_titles(_without_groups(_cells(pasted)))
    if not table:
        return ClassList([], [], [])
    headed = _columns_by_heading(table[0])
    # A list of several pages repeats its heading, and a sheet may end in a total.
    table = [
        row
        for row in table
        if not (headed and row == table[0]) and not TOTAL.fullmatch(_plain(" ".join(row)))
    ]
    with_words = [
        place
        for place, column in enumerate(zip(*table, strict=True))
        if not all(map(NOT_A_NAME.fullmatch, column))
    ]
    width = len(table[0]) if table else 0
    chosen = [place for place in chosen or [] if 0 <= place < width]
    columns = chosen or headed or with_words[:1] or [0]
    names = [" ".join(filter(None, (row[place] for place in columns))) for row in table]
    return ClassList(
        told_apart(_without_numbers(list(filter(None, names)))),
        table,
        columns,
        is_unclear=not (chosen or headed) and len(with_words) > 1,
    )


def _cells(pasted: str) -> Cells:
    lines = [line for line in pasted.splitlines() if tidy_words(line)]
    used = next((mark for mark in DELIMITERS if _divides(mark, lines)), "\t")
    # Each line is read alone, so that a stray quotation mark cannot swallow the next ones.
    rows = [next(csv.reader([line], delimiter=used, skipinitialspace=True)) for line in lines]
    rows = [cells for row in rows if any(cells := list(map(_tidy, row)))]
    if (
        len(rows) == 1
        and used != "\t"
        and len(rows[0]) > 2
        and len(_columns_by_heading(rows[0])) < 2
    ):
        return [[cell] for cell in rows[0] if cell]  # The whole list is on one line.
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _tidy(cell: str) -> str:
    return ADDRESS.sub("", tidy_words(cell))


def _divides(mark: str, lines: list[str]) -> bool:
    """A comma in just a few lines is part of those names."""
    return sum(mark in line for line in lines) > (0 if mark == "\t" else len(lines) // 2)


def _without_groups(table: Cells) -> Cells:
    """Drops headings such as "Boys" and "Girls". Lists that stand side by side become one."""
    kept = list[list[str]]()
    for place, row in enumerate(table):
        groups = [column for column, cell in enumerate(row) if GROUP.fullmatch(_plain(cell))]
        if len(groups) > 1 and not any(map(_columns_by_heading, table)):
            beside = [below[column] for column in groups for below in table[place + 1 :]]
            if not any(map(str.isdecimal, beside)):
                return [[cell] for cell in beside]
        if len(groups) < sum(map(bool, row)):
            kept.append(row)
    return kept


def _without_titles(table: Cells) -> Cells:
    heading = next((place for place, row in enumerate(table[:5]) if _columns_by_heading(row)), None)
    if heading is not None:
        return table[heading:]
    return table[1:] if table and TITLE.fullmatch(_plain(table[0][0])) else table


def _columns_by_heading(row: list[str]) -> list[int]:
    def matching(pattern: re.Pattern[str]) -> list[int]:
        return [place for place, cell in enumerate(row) if pattern.fullmatch(_plain(cell))][:1]

    return (matching(FIRST_NAME) or matching(FULL_NAME)) + matching(LAST_NAME)


def _plain(cell: str) -> str:
    return cell.casefold().replace("_", " ").strip(" :*.")


def _without_numbers(names: list[str]) -> list[str]:
    """A line with no number stays, as it may be a pupil who was added later."""
    for mark in NUMBERING, BULLET:
        if sum(bool(mark.match(name)) for name in names) > len(names) / 2:
            return [mark.sub("", name).strip() or name for name in names]
    return names


def told_apart(names: list[str]) -> list[str]:
    """The second pupil of one name becomes "Name 2"."""
    found, times = dict[str, str](), Counter[str]()
    for name in names:
        distinct = name
        while distinct.casefold() in found:
            times[name.casefold()] += 1
            distinct = f"{name} {times[name.casefold()] + 1}"
        found[distinct.casefold()] = distinct
    return list(found.values())
