"""An app is a list of feature folders. What a folder holds is found by the names of its files."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.apps import AppConfig, apps

# Importing one of these registers what is in it.
SELF_REGISTERING = ["policies", "kind", "holdings", "receivers", "tasks", "admin"]


class FeatureApp(AppConfig):
    features: list[str] = []

    def import_models(self) -> None:
        super().import_models()
        self.modules("models")
        # Django makes permissions, and sends `post_migrate`, only for an app that has this.
        self.models_module = self.models_module or self.module

    def ready(self) -> None:
        for name in SELF_REGISTERING:
            self.modules(name)

    def modules(self, name: str) -> list[ModuleType]:
        paths = [f"{self.name}.{feature}.{name}" for feature in self.features]
        return [import_module(path) for path in paths if find_spec(path)]


def modules(name: str) -> list[ModuleType]:
    """The file of this name from every feature that has one."""
    found = [app for app in apps.get_app_configs() if isinstance(app, FeatureApp)]
    return [module for app in found for module in app.modules(name)]
