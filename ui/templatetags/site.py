import json

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template import Context
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from common.responses import local_url_or
from ui import bundles, scripts

register = template.Library()


@register.simple_tag
def module(path: str) -> SafeString:
    """A script with its translations."""
    return format_html(
        '{}<script type="module" src="{}"></script>', messages_for(path), static(path)
    )


@register.simple_tag
def styles(path: str) -> SafeString:
    """A stylesheet that is bundled with others."""
    paths = [path, *bundles.STYLES_THAT_FOLLOW[path]] if settings.DEBUG else [path]
    return format_html_join("", '<link rel="stylesheet" href="{}">', ([static(p)] for p in paths))


@register.simple_tag
def messages_for(path: str) -> SafeString:
    """A script's translations. `module` includes them, so only lazy imports need this tag."""
    messages = scripts.messages_of(path, get_language())
    if not messages:
        return SafeString()
    # json_script would spell each Devanagari letter in six bytes.
    text = json.dumps(messages, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return format_html(
        '<script type="application/json" data-messages data-plural-forms="{}">{}</script>',
        scripts.plural_forms(get_language()),
        SafeString(text),
    )


@register.simple_tag(takes_context=True)
def extension_point(context: Context, name: str, **values: object) -> SafeString:
    """Includes the templates that the setting TEMPLATE_EXTENSIONS lists under this name."""
    assert context.template
    templates = map(context.template.engine.get_template, settings.TEMPLATE_EXTENSIONS[name])
    with context.push(values):
        return SafeString("".join(each.render(context) for each in templates))


@register.filter
def as_name(name: str) -> SafeString:
    """Marks a name or code inside a sentence, so that a browser's translator leaves it alone."""
    return format_html('<bdi translate="no">{}</bdi>', name)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def way_in(context: Context, route: str) -> str:
    """The address of a sign-in or sign-up that leads back to this page."""
    request = context["request"]
    if request.path.startswith("/accounts/"):
        back = request.GET.get("next")
    else:
        back = request.get_full_path() if request.method == "GET" else came_from(request)
    return reverse(route, query={"next": back} if back and back != "/" else None)


@register.simple_tag
def provider_name() -> str:
    """Returns the name of the OpenID Connect provider, if there is one."""
    return settings.OIDC.name if settings.OIDC else ""


@register.simple_tag(takes_context=True)
def absolute(context: Context, url: str) -> str:
    return str(context["request"].build_absolute_uri(url)) if "request" in context else url


@register.simple_tag
def came_from(request: HttpRequest) -> str:
    """Returns the page that sent a form, since the form's own address may have no page."""
    page = request.headers.get("Referer", "").removeprefix(request.build_absolute_uri("/")[:-1])
    return local_url_or(page, "/")
