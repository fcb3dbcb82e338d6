"""Which names are refused, and changing one's own."""

from datetime import datetime, timedelta
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import EarlierName, ListedWord, Notice, User
from accounts.rude_words import WordList
from accounts.signals import member_renamed
from common.errors import Conflict, Malformed, NotAllowed

CHANGE_EVERY = timedelta(days=30)
RUDE = _("That name could be read as rude. Please choose another.")
TAKEN = _("That name is taken.")


def word_list() -> WordList:
    """The moderators' words are read each time, so that a change reaches every process at once."""
    return _word_list(tuple(ListedWord.objects.values_list("word", "is_allowed")))


@lru_cache(maxsize=1)
def _word_list(listed: tuple[tuple[str, bool], ...]) -> WordList:
    return WordList(
        refused=[word for word, is_allowed in listed if not is_allowed],
        allowed=[word for word, is_allowed in listed if is_allowed],
    )


def check_suitable(name: str) -> None:
    if names.looks_official(name):
        raise ValidationError(_("That name could be mistaken for the site’s staff."))
    names.validate_username(name)
    if word_list().rude_word_in(name):
        raise ValidationError(RUDE)


def next_change(user: User) -> datetime | None:
    """Returns when they may next change their name, or None if they may now."""
    latest = user.earlier_names.filter(was_reset=False).first()
    if user.former_name or not latest or latest.ended_at + CHANGE_EVERY <= timezone.now():
        return None
    return latest.ended_at + CHANGE_EVERY


@transaction.atomic
def rename(member: User, typed: str) -> User:
    """A repeat changes nothing."""
    user, name = User.objects.locked().get(pk=member.pk), names.tidy(typed)
    if name == user.username:
        return user
    if user.is_pupil:
        raise NotAllowed(_("Your teacher looks after this account."))
    if moment := next_change(user):
        raise Conflict(when_in_words(moment), "too_soon")
    try:
        check_suitable(name)
    except ValidationError as error:
        raise Malformed(error.messages[0], "bad_name") from None
    if user.earlier_names.filter(was_reset=True, skeleton=names.skeleton(name)).exists():
        raise Malformed(_("A moderator removed that name. Choose another."), "bad_name")
    if not is_free_for(user, name):
        raise Conflict(TAKEN, "name_taken")
    remember(user)
    user.username, user.former_name = name, ""
    try:
        user.save()
    except IntegrityError:
        raise Conflict(TAKEN, "name_taken") from None
    # It would go on saying that they have the neutral name.
    Notice.objects.filter(user=user, kind="name_reset").delete()
    transaction.on_commit(lambda: member_renamed.send(User, user=user), robust=True)
    return user


def when_in_words(moment: datetime) -> str:
    when = {"when": date_format(moment, "j F Y, H:i")}
    return _("You can change your name again from %(when)s UTC.") % when


def is_free_for(user: User, name: str) -> bool:
    """Present names are read first, so one that is just being given up cannot be missed."""
    having = User.objects.filter(skeleton=names.skeleton(name))
    return not any(
        each.exclude(pk=user.pk).exists() for each in (having, User.objects.holding(name))
    )


def remember(user: User, *, was_reset: bool = False) -> None:
    """Adds their present name to their history."""
    user.earlier_names.create(name=user.username, skeleton=user.skeleton, was_reset=was_reset)


def last_to_have(name: str) -> User | None:
    """Finds the member to whom a link with an old name leads."""
    alike = EarlierName.objects.filter(skeleton=names.skeleton(name)).select_related("user")
    latest = next((e for e in alike if names.spelling(e.name) == names.spelling(name)), None)
    return latest.user if latest and not latest.was_reset else None
