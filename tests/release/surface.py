"""Prints what programs and hosts can rely on. It runs in any release, so it imports little."""

import argparse
import dataclasses
import inspect
import json
import pkgutil
import re
from importlib import import_module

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


def tasks():
    app = import_module("config.celery").app
    app.loader.import_default_modules()
    return {name: signature(task.run) for name, task in app.tasks.items() if "celery." not in name}


def permissions():
    return {
        f"{model._meta.app_label}.{codename}": model._meta.model_name
        for model in apps.get_models()
        for codename, _ in _get_all_permissions(model._meta)
    }


def signature(function):
    def plain(annotation):
        """Without the modules' names, since a type may move, or the widths of arrays' numbers."""
        text = re.sub(r"(?:\w+\.)+|ForwardRef|['()]", "", inspect.formatannotation(annotation))
        return re.sub(r"ndarray\[.*?dtype\[.*?]]|NDArray\[.*?]", "array", text)

    found = inspect.signature(function)
    takes = [
        {
            "name": each.name,
            "kind": each.kind.name,
            "type": plain(each.annotation),
            "optional": each.default is not each.empty,
        }
        for each in found.parameters.values()
    ]
    return {"takes": takes, "returns": plain(found.return_annotation)}


def member(thing):
    if inspect.isclass(thing):
        names = [name for name in dir(thing) if name[0] != "_" and _is_ours(thing, name)]
        found = {name: member(getattr(thing, name)) for name in names}
        found |= dict.fromkeys(getattr(thing, "model_fields", ()), "attribute")
        if dataclasses.is_dataclass(thing):
            found |= {field.name: "attribute" for field in dataclasses.fields(thing)}
            found["()"] = signature(thing)
        return found
    return signature(thing) if callable(thing) else "attribute"


def _is_ours(cls, name):
    owner = next((each for each in cls.__mro__ if name in vars(each)), None)
    return owner and owner.__module__.startswith("games.") and not name.startswith("model_")


def public_names(*, imported_too):
    """A release promises what each module defines. A later one may import it from elsewhere."""
    solver = import_module("games.solver")
    modules = [f"games.solver.{each.name}" for each in pkgutil.iter_modules(solver.__path__)]
    found = {}
    for module in map(import_module, ["games.rules", *modules]):
        for name, thing in vars(module).items():
            home = str(getattr(thing, "__module__", ""))
            is_ours = home.startswith("games.") if imported_too else home == module.__name__
            if name.isupper() and module.__name__ == "games.rules":
                found[f"{module.__name__}.{name}"] = "constant"
            elif name[0] != "_" and not name.isupper() and is_ours:
                found[f"{module.__name__}.{name}"] = member(thing)
    return found


def describe(*, imported_too=True):
    return {
        "addresses": sorted(set(addresses(get_resolver()))),
        "admin_acts": admin_acts(),
        "api": Client(headers={"Host": "localhost"}).get("/api/openapi.json").json(),
        "commands": commands(),
        "permissions": permissions(),
        "python": public_names(imported_too=imported_too),
        "tasks": tasks(),
    }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(describe(imported_too=False)))
