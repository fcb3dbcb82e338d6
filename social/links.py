"""Links that players pass on and paste."""

import re
from uuid import UUID

import segno
from django.http import HttpRequest
from django.utils.safestring import mark_safe

ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def id_in(text: str) -> UUID | None:
    found = ID.search(text)
    return UUID(found[0]) if found else None


class PastedId:
    """An id that ends a path, with whatever a chat app has glued to it."""

    regex = ".+"

    def to_python(self, value: str) -> UUID:
        if found := id_in(value):
            return found
        raise ValueError("No id")

    def to_url(self, value: object) -> str:
        return f"{value}/"


def to_pass_on(request: HttpRequest, path: str, short_path: str = "") -> dict[str, str]:
    """A shorter link makes a coarser QR code, which scans from further away."""
    link = request.build_absolute_uri(path)
    qr = segno.make(request.build_absolute_uri(short_path or path)).svg_inline(
        omitsize=True, border=2, light="#fff"
    )
    return {"link": link, "qr": mark_safe(qr)}
