import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.template import Context
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

IMPORT = re.compile(r'^(?:import|\}) [^;]*?"(\.[^"]+)";', re.MULTILINE)


@cache
def imported_by(path: str) -> frozenset[str]:
    source = Path(str(finders.find(path))).read_text(encoding="utf-8")
    folder = posixpath.dirname(path)
    direct = {posixpath.normpath(f"{folder}/{name}") for name in IMPORT.findall(source)}
    return frozenset(direct).union(*map(imported_by, direct))


@register.simple_tag
def module(path: str) -> SafeString:
    """A script with all that it imports named up front, which saves a round trip a level."""
    preloads = ([static(name)] for name in sorted(imported_by(path)))
    return format_html(
        '{}<script type="module" src="{}"></script>',
        format_html_join("", '<link rel="modulepreload" href="{}">', preloads),
        static(path),
    )


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def nav_link(context: Context, route: str, label: str) -> SafeString:
    url = reverse(route)
    is_here = "request" in context and context["request"].path == url
    return format_html(
        '<a href="{}" aria-current="{}">{}</a>', url, "page" if is_here else "false", label
    )


@register.simple_tag(takes_context=True)
def absolute(context: Context, url: str) -> str:
    return str(context["request"].build_absolute_uri(url)) if "request" in context else url
