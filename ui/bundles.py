"""Joins scripts, and some styles, so that a page needs few requests. DEBUG serves the sources.

Bundlers need Node.js, which a host may not have. This one reads only the forms of `import` and
`export` that the site uses, and refuses any other.
"""

import re

from ui.scripts import imported_by, imports_of, resolve, source_of

# Every page runs this first, so other bundles leave out its modules.
FIRST_SCRIPT = "site/site.js"
STYLES_THAT_FOLLOW = {
    "site/styles/site.css": ["games/pegs.css"],
    "games/boards/game.css": ["games/boards/board.css"],
}

IMPORT = re.compile(r'^import (?:(\{[^}]*\}|\* as \w+) from )?"(\.[^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
UNREAD = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundle(path: str) -> str | None:
    """Returns None for a file that needs no other."""
    if path in STYLES_THAT_FOLLOW:
        return "".join(map(source_of, [path, *STYLES_THAT_FOLLOW[path]]))
    if not (path.endswith(".js") and imports_of(path)):
        return None
    loaded = set() if path == FIRST_SCRIPT else imported_by(FIRST_SCRIPT)
    modules = [each for each in _in_running_order(path) if each not in loaded]
    # The bundles on a page share their modules, so that each runs once, as it would unbundled.
    return "\n".join(
        [
            "const $modules = (globalThis.$modules ??= {});",
            *map(_as_function, modules),
            f'export const {_exports_of(path)} = $modules["{path}"];',
        ]
    )


def _in_running_order(path: str) -> list[str]:
    before = (module for direct in imports_of(path) for module in _in_running_order(direct))
    return [*dict.fromkeys(before), path]


def _exports_of(path: str) -> str:
    return "{" + ", ".join(name for _, name in EXPORT.findall(source_of(path))) + "}"


def _as_function(path: str) -> str:
    def lookup(found: re.Match[str]) -> str:
        names, relative = found.groups()
        target = names and names.removeprefix("* as ").replace(" as ", ": ")
        return f'const {target} = $modules["{resolve(relative, path)}"];' if target else ""

    body = EXPORT.sub(r"\1", IMPORT.sub(lookup, source_of(path)))
    if unread := UNREAD.search(body):
        raise ValueError(f"{path} cannot be bundled, because of the line: {unread[0]}")
    return f'$modules["{path}"] ??= (() => {{\n{body}return {_exports_of(path)};\n}})();'
