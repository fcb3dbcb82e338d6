import re
from pathlib import Path

from django.conf import settings
from django.template.backends.django import get_installed_libraries
from django.template.loader import get_template

TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])
HIGHER_APPS = ("social", "leaderboards", "notifications", "moderation")


def higher_names_in(source):
    """The templates, static files and tag libraries of higher apps that a template names."""
    libraries = get_installed_libraries()
    loaded = " ".join(re.findall(r"{% load (.*?) %}", source)).split()
    paths = re.findall(r"""["']([\w/-]+/[\w-]+\.(?:html|css|js))["']""", source)
    return [name for name in loaded + paths if libraries.get(name, name).startswith(HIGHER_APPS)]


def test_the_games_and_the_frame_name_nothing_of_a_higher_app():
    paths = [TEMPLATES / "base.html"]
    for folder in "games", "site", "accounts":
        paths += (TEMPLATES / folder).rglob("*.html")
    found = {path: higher_names_in(path.read_text("utf-8")) for path in paths}
    assert {path: names for path, names in found.items() if names} == {}


def test_a_name_of_a_higher_app_is_found():
    source = '{% load static friends %}{% include "social/a.html" %}{% include "games/b.html" %}'
    assert higher_names_in(source) == ["friends", "social/a.html"]


def test_every_extension_has_a_point_and_a_template():
    source = "".join(path.read_text("utf-8") for path in TEMPLATES.rglob("*.html"))
    points = set(re.findall(r'{% extension_point "(\w+)"', source))
    assert points == set(settings.TEMPLATE_EXTENSIONS)
    for names in settings.TEMPLATE_EXTENSIONS.values():
        for name in names:
            get_template(name)
