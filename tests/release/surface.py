"""Prints what programs and hosts can rely on. It runs in any release, so it imports little."""

import argparse
import json

import django
from django.apps import apps
from django.contrib.auth.management import _get_all_permissions
from django.core.management import get_commands, load_command_class
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

SAMPLES = {
    "room_id": "00000000-0000-4000-8000-000000000000",
    "board_id": "00000000-0000-4000-8000-000000000000",
    "app_label": "games",
    "provider_id": "provider",
}


def addresses(resolver, prefix="/"):
    """A sample of each, but for the API's and the admin's catch-all."""
    for entry in resolver.url_patterns:
        ((template, names),) = normalize(entry.pattern.regex.pattern)[:1]
        path = prefix + template % {name: SAMPLES.get(name, "1") for name in names}
        if isinstance(entry, URLResolver):
            yield from addresses(entry, path) if path != "/api/" else []
        elif getattr(entry.callback, "__name__", "") != "catch_all_view":
            yield path


def admin_acts():
    from django.contrib import admin

    return {
        model._meta.label_lower: {act.slug: True for act in page.acts}
        for model, page in admin.site._registry.items()
    }


def commands():
    found = {}
    for name, app in get_commands().items():
        if not app.startswith(("django.", "allauth")):
            parser = argparse.ArgumentParser()
            load_command_class(app, name).add_arguments(parser)
            found[name] = {
                flag: [getattr(action.type, "__name__", None), action.nargs, action.required]
                for action in parser._actions
                for flag in action.option_strings or [action.dest]
            }
    return found


def permissions():
    return {
        f"{model._meta.app_label}.{codename}": model._meta.model_name
        for model in apps.get_models()
        for codename, _ in _get_all_permissions(model._meta)
    }


def describe():
    return {
        "addresses": sorted(set(addresses(get_resolver()))),
        "admin_acts": admin_acts(),
        "api": Client(headers={"Host": "localhost"}).get("/api/openapi.json").json(),
        "commands": commands(),
        "permissions": permissions(),
    }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(describe()))
