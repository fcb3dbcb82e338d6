"""Scripts pick a plural form by the catalogue's rule, in languages that the site may add."""

import pytest
from babel.messages import Catalog
from django.template import Context, Template
from django.templatetags.static import static
from django.utils import translation

from scripts import catalogues

MESSAGE = ("%(count)s code left", "%(count)s codes left")
COUNTS = [0, 1, 2, 5, 11, 21, 22, 101, 111, 200, 1021, 1296, 32768]
PICK = """async ([holder, language, script, message, counts]) => {
  document.documentElement.lang = language;
  document.head.insertAdjacentHTML("beforeend", holder);
  const { ngettext } = await import(`${script}?${language}`);
  return counts.map((count) => ngettext(...message, count)).join("");
}"""
RULES = {
    "fr": "nplurals=2; plural=(n > 1);",
    "es": "nplurals=2; plural=(n != 1);",
    "ru": "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
    "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
}


@pytest.mark.parametrize(
    ("language", "forms"),
    [("fr", "0011111111111"), ("es", "1011111111111"), ("ru", "2012201022022")],
)
def test_a_script_picks_the_form_that_the_catalogue_means(
    new_tab, settings, tmp_path, language, forms
):
    catalogue = Catalog(language, fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", RULES[language])]
    catalogue.add(MESSAGE, tuple(map(str, range(catalogue.num_plurals))))
    (tmp_path / language).mkdir()
    catalogues.save(catalogue, tmp_path / language, "djangojs")
    settings.LOCALE_PATHS = [tmp_path]
    with translation.override(language):
        tag = Template("{% load site %}{% messages_for 'games/review/coach.js' %}")
        holder = tag.render(Context())

    page = new_tab().visit("/help/").page
    script = static("site/language.js")
    assert page.evaluate(PICK, [holder, language, script, MESSAGE, COUNTS]) == forms
