from importlib import import_module

from django.db.models.signals import post_migrate

from common import features


class ModerationConfig(features.FeatureApp):
    name = "moderation"
    features = [
        "log",
        "members",
        "reports",
        "results",
        "races",
        "rooms",
        "contacts",
        "desk",
        "events",
        "announcements",
    ]

    def ready(self) -> None:
        super().ready()
        site = import_module("moderation.site")
        site.set_up_site()
        post_migrate.connect(site.create_moderators_group, sender=self)
