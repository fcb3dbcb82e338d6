"""The Privacy page must cover all that the site stores, and follow the site's settings."""

import tomllib
from dataclasses import replace
from pathlib import Path

from django.apps import apps
from django.db import models
from django.test.utils import isolate_apps

from accounts.models import Player, User
from hosting.service_settings import Provider
from tests.helpers import on_one_line

STORED = tomllib.loads(Path(__file__).with_name("stored.toml").read_text())
NOBODY = "about-nobody"


def listed(*sections):
    return {
        f"{model}.{column}"
        for section in sections
        for model, columns in STORED[section].items()
        for column in columns.split()
    }


def columns_of(every_model):
    return {
        f"{model._meta.label}.{field.name}"
        for model in every_model
        for field in model._meta.concrete_fields
        if field.name != "id"
    }


def leads_to_a_person(model):
    targets = {field.related_model for field in model._meta.concrete_fields} - {None, model}
    return model in (User, Player) or any(map(leads_to_a_person, targets))


def test_every_stored_column_is_listed_under_a_section_of_the_page(guest):
    """If this fails, make templates/hosting/privacy.html true, then list it in stored.toml."""
    assert columns_of(apps.get_models(include_auto_created=True)) == listed(*STORED)
    page = guest.get("/privacy/").text
    assert [name for name in STORED if f'id="{name}"' not in page] == [NOBODY]


def test_nothing_that_leads_to_a_person_is_listed_as_about_nobody():
    assert [name for name in STORED[NOBODY] if leads_to_a_person(apps.get_model(name))] == []


@isolate_apps("accounts")
def test_a_new_model_about_a_person_would_be_noticed():
    class Phone(models.Model):  # noqa: DJ008
        number = models.CharField(max_length=20)

        class Meta:
            app_label = "accounts"

    assert columns_of([Phone]) - listed(*STORED) == {"accounts.Phone.number"}


def test_the_pages_follow_the_settings(guest, settings):
    facts = ["with School", "mail service", "about 4 more weeks", "after 30 days", "mailto:a@b.org"]
    settings.BACKUPS = replace(settings.BACKUPS, is_on=False)
    page = on_one_line(guest.get("/privacy/"))
    assert not any(fact in page for fact in facts)
    settings.BACKUPS = replace(settings.BACKUPS, is_on=True)
    settings.OIDC = Provider("School", "https://id.example.com", "id", "secret")
    settings.MAIL_IS_SET_UP, settings.SESSION_COOKIE_AGE = True, 30 * 86_400
    settings.CONTACT = "<b>Ms Rao</b> a@b.org"
    page = on_one_line(guest.get("/privacy/"))
    assert [fact for fact in facts if fact not in page] == []
    assert "&lt;b&gt;Ms Rao" in guest.get("/rules/").text


def test_sign_up_links_to_both_pages(guest):
    page = guest.get("/accounts/signup/").text
    assert all(f'href="/{name}/"' in page for name in ("rules", "privacy"))
