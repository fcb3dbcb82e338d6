from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import ListedWord
from accounts.players import require_member
from common.errors import Refusal
from moderation.actions import words
from moderation.admin.base import Act, ModerationAdmin
from moderation.admin.forms import ReasonForm

EFFECT = (
    "The site already refuses the usual rude words. A word that you refuse is found whole, in any"
    " disguise, and names that already hold it join the queue. Write *word* to find it inside"
    " other words too. Allow a word if it keeps a real name out."
)


class WordForm(ReasonForm):
    word = forms.CharField(max_length=30)
    is_allowed = forms.TypedChoiceField(
        label="In names",
        choices=[("no", "Refuse it"), ("yes", "Allow it")],
        coerce=lambda answer: answer == "yes",
        initial="no",
        widget=forms.RadioSelect,
    )
    field_order = ["word", "is_allowed", "reason"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].widget.attrs["autofocus"] = False


@admin.register(ListedWord)
class WordAdmin(ModerationAdmin):
    change_list_template = "admin/list_in_words.html"
    list_display = ["word", "in_names"]
    fields = ["word", "in_names"]
    search_fields = ["word"]
    acts = [Act("Remove", "Only the built-in lists then decide about it.", words.remove)]

    def in_names(self, item: ListedWord) -> str:
        return "allowed" if item.is_allowed else "refused"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.moderate")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = WordForm(request.POST if request.method == "POST" else None)
        back = reverse("admin:accounts_listedword_changelist")
        if form.is_valid():
            try:
                words.add(require_member(request), **form.cleaned_data)
                messages.success(request, "Added, and logged.")
                return redirect(back)
            except Refusal as refusal:
                form.add_error("word", refusal.message)
        return self.ask(request, "Add a word", EFFECT, None, form, back)
