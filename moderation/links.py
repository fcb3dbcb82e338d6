"""Links between the console's pages. They go by id, so they survive a change of name."""

from django.urls import reverse
from django.utils.html import format_html


def to_member(user_id: int | None, name: object) -> str:
    if user_id is None:
        return str(name)
    url = reverse("admin:accounts_user_change", args=[user_id])
    return format_html('<a href="{}">{}</a>', url, name)
