"""The pseudo-language shows what a walk through the site meets. This reads every branch."""

import re

from tests.services import ROOT

TEMPLATE_PARTS = re.compile(
    r"{% blocktranslate.*?endblocktranslate %}|{% block \w+_class %}.*?endblock %}|{[%{#].*?[%}#]}",
    re.DOTALL,
)
UNTRANSLATED = re.compile(r'<(\w+)[^>]*\stranslate="no".*?</\1>|Code Breaker|&\w+;', re.DOTALL)
READ_ATTRIBUTES = re.compile(r'\b(?:aria-label|title|placeholder|alt|data-confirm)="([^"]*)"')
SCRIPT_PARTS = re.compile(
    r"""/\*.*?\*/|(?<!:)//[^\n]*|\b(?:[np]?gettext|new Error)\((?:\s*(?:"[^"]*"|`[^`]*`),?)+""",
    re.DOTALL,
)
SENTENCE = re.compile(r"""["`](?!Code Breaker)[A-Z][a-z’]+ [a-z][^"`\n]*""")


def bare_in_template(source):
    html = UNTRANSLATED.sub("", TEMPLATE_PARTS.sub("", source))
    texts = [*READ_ATTRIBUTES.findall(html), *re.split(r"<[^>]*>", html)]
    return [text.strip() for text in texts if re.search("[A-Za-z]{2}", text)]


def bare_in_script(source):
    return SENTENCE.findall(SCRIPT_PARTS.sub("", source))


def test_no_players_template_holds_bare_text():
    paths = [path for path in (ROOT / "templates").rglob("*.*") if "admin" not in path.parts]
    assert len(paths) > 100
    found = {path.name: bare for path in paths if (bare := bare_in_template(path.read_text()))}
    assert found == {}
    assert bare_in_template('<a title="Go">{% translate "Hi" %} there</a>') == ["Go", "there"]


def test_no_script_holds_a_bare_sentence():
    paths = list(ROOT.glob("*/static/**/*.js"))
    assert len(paths) > 30
    found = {path.name: bare for path in paths if (bare := bare_in_script(path.read_text()))}
    assert found == {}
    assert bare_in_script('ask(gettext("Are you"), `Not saved ${x}`)') == ["`Not saved ${x}"]
