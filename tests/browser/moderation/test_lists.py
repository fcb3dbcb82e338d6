from django.contrib import admin
from django.db import transaction

from tests.helpers import at_once
from tests.moderation.conftest import host  # noqa: F401
from tests.moderation.test_every_admin_page import add_one_of_everything

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll("#content *")]
  .filter((box) => box.clientWidth && box.scrollWidth > box.clientWidth + 1)
  .filter((box) => !box.matches(".visually-hidden")).map((box) => box.className || box.tagName)"""


def test_every_list_fits_a_phone(new_tab, host, owner):  # noqa: F811
    at_once(lambda: transaction.atomic(add_one_of_everything)(0, host, owner))
    tab = new_tab().be(host)
    for model in admin.site._registry:
        tab.visit(f"/admin/{model._meta.app_label}/{model._meta.model_name}/")
        assert tab.page.locator("#result_list tbody tr").count(), model
        assert tab.page.evaluate(OVERFLOWING) == [], model
