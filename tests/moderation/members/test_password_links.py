import pytest

from accounts.models import User
from moderation.models import ModerationEntry
from tests.accounts.mfa.gadgets import App
from tests.helpers import Person, ist
from tests.moderation.acts import act

NEW = "a-long-new-secret"


def link_for(host, person):
    return act(host, "make-password-link", person.user).context["outcome"]


def use(link, password=NEW, person=None):
    return (person or Person()).post(link, {"password1": password, "password2": password})


def is_signed_in(person):
    return person.get("/accounts/name/").status_code == 200


def test_it_works_once_lifts_the_lock_out_and_is_logged_and_told(host, owner):
    for _ in range(5):
        Person().sign_in("owner", "wrong")
    link, visitor = link_for(host, owner), Person()
    assert visitor.get(link).status_code == 200
    assert use(link, "123").context["form"].errors
    assert use(link, person=visitor).url == "/accounts/login/"
    assert use(link, "another-long-secret").status_code == 404
    assert not is_signed_in(owner)
    visitor.sign_in("owner", NEW)
    assert "made a link that sets your password" in visitor.get("/you/").text
    entry = ModerationEntry.objects.get()
    assert (entry.action, entry.detail) == ("made password link", "")


def test_it_expires_is_replaced_by_a_newer_one_and_cannot_be_altered(host, owner, set_clock):
    first, second = link_for(host, owner), link_for(host, owner)
    assert use(first).status_code == use(second[:-2] + "x/").status_code == 404
    set_clock(ist(13, 11, 59))
    assert Person().get(second).status_code == 200
    set_clock(ist(13, 12))
    assert use(second).status_code == 404


@pytest.mark.parametrize(
    "state", [{"is_staff": True}, {"is_superuser": True}, {"pupil_name": "Asha"}]
)
def test_staff_and_pupils_get_none_and_lose_any_that_they_had(host, owner, state):
    link = link_for(host, owner)
    User.objects.filter(pk=owner.user.pk).update(**state)
    assert use(link).status_code == 404
    assert "cannot have a password link" in act(host, "make-password-link", owner.user).text
    assert ModerationEntry.objects.count() == 1


def test_a_moderator_cannot_make_one(moderator, owner):
    assert act(moderator, "make-password-link", owner.user).status_code == 403


def test_it_does_not_pass_a_second_factor(host, owner):
    at_home = Person()
    at_home.sign_in("owner")
    App(at_home)
    visitor = Person()
    use(link_for(host, owner), person=visitor)
    assert not is_signed_in(visitor)
    assert visitor.sign_in("owner", NEW).url == "/accounts/login/second-step/"
    assert not is_signed_in(visitor)
