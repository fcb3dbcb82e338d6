from typing import Any

from django import template
from django.contrib.admin.utils import label_for_field
from django.db import InterfaceError, OperationalError
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

from accounts.models import User
from moderation import alerts

register = template.Library()


@register.simple_tag
def waiting_for(user: User) -> int:
    try:
        return alerts.waiting_for(user)
    except (OperationalError, InterfaceError):
        return 0  # A page that needs nothing else from the database still opens.


@register.filter
def label_cells(table: SafeString, changelist: Any) -> SafeString:
    """Gives each cell of an admin list its column's heading, which a phone shows beside it."""
    html = str(table)
    for name in changelist.list_display:
        label = capfirst(str(label_for_field(name, changelist.model, changelist.model_admin)))
        for end in '"', " ":
            start = f'class="field-{name}{end}'
            html = html.replace(f"<td {start}", format_html('<td data-label="{}" ', label) + start)
    return mark_safe(html)
