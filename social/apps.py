from importlib import import_module

from django.apps import AppConfig


class SocialConfig(AppConfig):
    name = "social"

    def ready(self) -> None:
        import_module("social.holdings")
        import_module("social.receivers")
        import_module("social.policies")
