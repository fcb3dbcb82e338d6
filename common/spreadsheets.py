"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def as_text(name: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, and would turn 007 into 7."""
    return f"'{name}" if name.startswith(FORMULA_SIGNS) or name[:1].isdecimal() else name


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """It begins with a byte order mark, without which Excel garbles any name not in ASCII."""
    csv.writer(text := io.StringIO()).writerows(rows)
    return HttpResponse(
        text.getvalue().encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
