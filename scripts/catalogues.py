"""Brings each language's catalogues in line with the source, and compiles them.

Babel does the work of GNU gettext's tools, so nobody has to install those.
"""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "locale"
APPS = [
    "accounts",
    "common",
    "games",
    "hosting",
    "leaderboards",
    "moderation",
    "notifications",
    "social",
    "ui",
]
DOMAINS = {"django": {".py", ".html", ".txt"}, "djangojs": {".js"}}
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "InvalidCode": None,  # The rules cannot import Django.
}
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|%[sd]|</?\w+[^>]*>")
# What `templatize` leaves of a template is calls like these amid filler, which is not Python.
STRING = r"""u?(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
CALL = re.compile(rf"\b(?:n?p?gettext|_)\((?:{STRING}(?:, ?)?)+(?:count)?\)")


def messages_in(domain: str) -> Catalog:
    found = Catalog()
    for folder in [*APPS, "templates"]:
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in DOMAINS[domain]:
                for message, context in _messages_of(path):
                    place = path.relative_to(ROOT).as_posix()
                    found.add(message, context=context, locations=[(place, 0)])
    return found


def _messages_of(path: Path) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    source = path.read_text(encoding="utf-8")
    if path.suffix in (".html", ".txt"):
        source = "\n".join(CALL.findall(templatize(source)))
    syntax = "javascript" if path.suffix == ".js" else "python"
    options = {"jsx": False, "parse_template_string": True}
    for _, message, _, context in extract(
        syntax, io.BytesIO(source.encode()), KEYWORDS, (), options
    ):
        yield message, context


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(result := io.BytesIO(), catalogue)
    return result.getvalue()


def faults_of(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    for message in filter(_has_text, wanted):
        known = catalogue.get(message.id, message.context)
        if not known or known.id != message.id or known.fuzzy or not all(_forms(known.string)):
            yield f"missing: {message.id}"
        elif any(_marks(form) != _marks(_forms(message.id)[-1]) for form in _forms(known.string)):
            yield f"other placeholders: {message.id}"
    for message in filter(_has_text, catalogue):
        if not wanted.get(message.id, message.context):
            yield f"stale: {message.id}"


def _has_text(message: Message) -> bool:
    return bool(message.id)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _marks(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text))


def updated(folder: Path, domain: str) -> Catalog:
    path = folder / "LC_MESSAGES" / f"{domain}.po"
    catalogue = read(path) if path.exists() else Catalog(folder.name, fuzzy=False)
    catalogue.update(messages_in(domain), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def save(catalogue: Catalog, folder: Path, domain: str) -> None:
    path = folder / "LC_MESSAGES" / f"{domain}.po"
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))


if __name__ == "__main__":
    for folder in filter(Path.is_dir, LOCALE.iterdir()):
        for domain in DOMAINS:
            catalogue = updated(folder, domain)
            save(catalogue, folder, domain)
            for fault in faults_of(catalogue, messages_in(domain)):
                print(f"{folder.name}/{domain}.po, {fault}")
