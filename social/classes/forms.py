from datetime import date, timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import days, words
from games.engine import rules
from games.lessons.course import LESSONS
from games.puzzles.generator import GRADES
from social.classes.models import Assignment

Kind = Assignment.Kind
FURTHEST_DUE = timedelta(days=365)
LEVELS = [*rules.DIFFICULTIES, *words.PRESETS]
FIELDS_OF = {
    Kind.LESSONS: ["lessons"],
    Kind.PUZZLES: ["grade", "puzzles"],
    Kind.DAILY: [],
    Kind.CODE: ["difficulty"],
}


class WorkForm(forms.Form):
    kind = forms.ChoiceField(choices=Kind)
    due = forms.DateField()
    lessons = forms.MultipleChoiceField(
        choices=[(lesson.slug, lesson.title) for lesson in LESSONS],
        error_messages={"required": _("Tick at least one lesson.")},
    )
    grade = forms.TypedChoiceField(choices=[(grade, grade) for grade in GRADES], coerce=int)
    puzzles = forms.IntegerField(min_value=1, max_value=20)
    difficulty = forms.ChoiceField(choices=[(name, name) for name in LEVELS])

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        wanted = ["kind", "due", *FIELDS_OF.get(data.get("kind"), [])]
        self.fields = {name: self.fields[name] for name in wanted}

    def clean_due(self) -> date:
        due: date = self.cleaned_data["due"]
        if not days.today() <= due <= days.today() + FURTHEST_DUE:
            raise forms.ValidationError(_("Choose a day from today to a year from now."))
        return due


class OwnAccountForm(forms.Form):
    username = forms.CharField(
        label=_("Username"), help_text=_("Everybody can see it, so do not use your real name.")
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    again = forms.CharField(
        label=_("Password (again)"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))

    def clean_again(self) -> str:
        password: str = self.cleaned_data["again"]
        if password != self.cleaned_data.get("password"):
            raise forms.ValidationError(_("You must type the same password each time."))
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password
