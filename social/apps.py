from importlib import import_module

from django.apps import AppConfig


class SocialConfig(AppConfig):
    name = "social"

    def ready(self) -> None:
        # Each of these registers a kind of room, or the rules for a mode of play.
        import_module("social.races.kind")
        import_module("social.game_nights.kind")
        import_module("social.shared_boards.kind")
        import_module("social.challenges.challenges")
        import_module("social.matches.matches")
        import_module("social.classes.work")
        # These connect signal receivers, which run in this order: rooms are locked before matches.
        import_module("social.rooms.account_changes")
        import_module("social.receivers")
