"""The base of every admin page: read-only, and changed only by confirmed acts with a reason."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import slugify

from accounts.models import User
from accounts.names import tidy
from accounts.usernames import last_to_have
from common.errors import Refusal
from games import days
from moderation.admin.forms import ReasonForm

MOST_AT_ONCE = 100


@dataclass(frozen=True)
class Act:
    label: str
    effect: str
    service: Callable[..., object]
    """Called with the moderator, the object, and the form's fields by name."""
    applies_to: Callable[[Any], object] = lambda item: True
    form: type[forms.Form] = ReasonForm
    superuser_only: bool = False
    shows: str = ""
    """A template that shows what `service` returns, once. Such an act takes one object."""

    @property
    def slug(self) -> str:
        return slugify(self.label)


def _in_india_time(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Shows dates in India's time, since dailies and contacts are stored by India's days."""

    @wraps(view)
    def draw(*args: Any, **kwargs: Any) -> HttpResponse:
        with timezone.override(days.ZONE):
            response = view(*args, **kwargs)
            return response.render() if isinstance(response, TemplateResponse) else response

    return draw


class ModerationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    acts: list[Act] = []
    lookups: list[str] = []
    """These are filters that links may use, besides those in `list_filter`."""
    change_form_template = "admin/console_page.html"
    change_list_template = "admin/labelled_list.html"
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django allows any column, so ?password__startswith= could spell out a hash."""
        names = [getattr(item, "parameter_name", item) for item in self.list_filter]
        return any(lookup == name or lookup.startswith(f"{name}__") for name in names) or (
            lookup in self.lookups
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """A name is found however it was typed, and after it has been reset."""
        if not (term := tidy(search_term)):
            return queryset, False
        member = User.objects.named(term) or User.objects.once_named(term) or last_to_have(term)
        return super().get_search_results(request, queryset, member.username if member else term)

    def acts_for(self, request: HttpRequest) -> list[Act]:
        if not request.user.has_perm("accounts.moderate"):
            return []
        return [act for act in self.acts if request.user.is_superuser or not act.superuser_only]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        def to_confirmation(act: Act) -> Callable[..., HttpResponse]:
            def action(_: object, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse:
                ids = chosen.values_list("pk", flat=True)[: MOST_AT_ONCE + 1]
                return redirect(self.confirmation_url(act, list(ids)))

            return action

        acts = [act for act in self.acts_for(request) if not act.shows]
        return {act.slug: (to_confirmation(act), act.slug, act.label) for act in acts}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        item = kwargs["obj"]
        context |= self.page_context(request, item)
        context |= {"title": self.name_of(item), "subtitle": None}
        context["acts"] = self.buttons(request, item)
        return super().render_change_form(request, context, *args, **kwargs)

    def name_of(self, item: Any) -> str:
        return str(item)

    def page_context(self, request: HttpRequest, item: Any) -> dict[str, Any]:
        return {}

    def buttons(self, request: HttpRequest, item: Any) -> list[tuple[str, str]]:
        return [
            (act.label, self.confirmation_url(act, [item.pk]))
            for act in self.acts_for(request)
            if act.applies_to(item)
        ]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.confirm)
        urls = [path("act/<slug:slug>/", view, name=self._route("act")), *super().get_urls()]
        for url in urls:
            url.callback = _in_india_time(url.callback)
        return urls

    def confirmation_url(self, act: Act, ids: list[object]) -> str:
        url = reverse(f"admin:{self._route('act')}", args=[act.slug])
        return f"{url}?ids={','.join(map(str, ids))}"

    def confirm(self, request: HttpRequest, slug: str) -> HttpResponse:
        act = next((act for act in self.acts_for(request) if act.slug == slug), None)
        if act is None:
            raise PermissionDenied
        ids = request.GET.get("ids", "").split(",")
        back = reverse(f"admin:{self._route('changelist')}")
        if len(ids) > MOST_AT_ONCE:
            messages.error(request, f"Choose at most {MOST_AT_ONCE} at a time.")
            return redirect(back)
        try:
            items = list(self.get_queryset(request).filter(pk__in=ids))
        except (ValueError, ValidationError):
            raise Http404 from None
        if len(items) == 1:
            back = reverse(f"admin:{self._route('change')}", args=[items[0].pk])
        form = act.form(request.POST if request.method == "POST" else None)
        if act.shows and len(items) != 1:
            raise Http404
        if form.is_valid():
            outcomes = self._carry_out(request, act, items, form.cleaned_data)
            if act.shows and outcomes:
                shown = {"title": act.label, "item": items[0], "outcome": outcomes[0], "back": back}
                return render(request, act.shows, self.admin_site.each_context(request) | shown)
            is_gone = not self.get_queryset(request).filter(pk__in=ids).exists()
            return redirect(f"admin:{self._route('changelist')}" if is_gone else back)
        names = [self.name_of(item) for item in items]
        return self.ask(request, act.label, act.effect, names, form, back)

    def ask(
        self,
        request: HttpRequest,
        label: str,
        effect: str,
        names: list[str] | None,
        form: forms.Form,
        back: str,
    ) -> HttpResponse:
        context = {"title": label, "effect": effect, "items": names, "form": form, "back": back}
        return render(
            request, "admin/confirm.html", self.admin_site.each_context(request) | context
        )

    def _carry_out(
        self, request: HttpRequest, act: Act, items: list[Any], answers: dict[str, Any]
    ) -> list[object]:
        outcomes = []
        for item in items:
            try:
                outcomes.append(act.service(request.user, item, **answers))
            except Refusal as refusal:
                messages.error(request, refusal.message)
        if done := len(outcomes):
            messages.success(request, f"{act.label}: done for {done} of {len(items)}, and logged.")
        return outcomes

    def _route(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"


def member_link(user_id: int | None, name: object) -> str:
    if user_id is None:
        return str(name)
    url = reverse("admin:accounts_user_change", args=[user_id])
    return format_html('<a href="{}">{}</a>', url, name)
