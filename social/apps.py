from importlib import import_module

from django.apps import AppConfig


class SocialConfig(AppConfig):
    name = "social"

    def ready(self) -> None:
        # This app is listed before `games`, so in a merge rooms are locked before their boards.
        import_module("social.receivers")
        import_module("social.policies")
