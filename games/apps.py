from importlib import import_module

from django.apps import AppConfig

from games.boards.signals import results_voided


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.boards.policies")
        results_voided.connect(import_module("games.stats.subtotals").forget_voided)
