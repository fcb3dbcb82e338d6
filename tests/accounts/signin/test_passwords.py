import pytest
from allauth.account.models import EmailAddress
from django.db import connection

from accounts.models import User
from common.models import Usage
from hosting.tasks import forget_expired_counts
from tests.helpers import PASSWORD, Person, at_once, ist, member

LOCKED = "Too many wrong tries"
NEW = {"password1": "a new long one", "password2": "a new long one"}


def test_five_wrong_passwords_lock_an_account_out_however_it_is_named(
    guest, owner, outsider, set_clock
):
    EmailAddress.objects.create(user=owner.user, email="owner@example.com", verified=True)
    for login in "owner", "OWNER", "@owner", "Owner@Example.com", "owner@example.com":
        assert "do not match" in guest.sign_in(login, "wrong").text
    assert LOCKED in Person().sign_in("owner").text
    assert LOCKED in Person().sign_in("owner@example.com").text
    assert LOCKED in Person(headers={"Host": "localhost:1"}).sign_in("owner").text
    assert Person().sign_in("outsider").status_code == 302
    set_clock(ist(12, 12, 6))
    assert Person().sign_in("owner").status_code == 302


def test_a_name_that_nobody_has_is_locked_out_alike(guest):
    answers = [guest.sign_in("nobody@example.com", "wrong").text for _ in range(6)]
    assert [LOCKED in answer for answer in answers] == [False] * 5 + [True]


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/accounts/password/change/", "oldpassword"),
        ("/accounts/delete/", "password"),
        ("/accounts/reauthenticate/", "password"),
    ],
)
def test_every_form_that_asks_for_the_password_shares_the_lock_out(owner, path, field):
    for _ in range(5):
        owner.post(path, {field: "wrong", **NEW})
    assert LOCKED in owner.post(path, {field: PASSWORD, **NEW}).text
    assert LOCKED in Person().sign_in("owner").text


def test_right_passwords_are_not_counted(owner):
    assert [Person().sign_in("owner").status_code for _ in range(6)] == [302] * 6


def test_the_admin_has_no_way_in_and_no_password_form_of_its_own(moderator, owner, guest):
    User.objects.filter(username="owner").update(is_staff=True, is_superuser=True)
    form = {"username": "owner", "password": PASSWORD}
    assert moderator.post("/admin/login/", form).url == "/admin/"
    assert "keeper" in moderator.get("/settings/").text
    assert guest.post("/admin/login/", form).url == "/accounts/login/?next=/admin/"
    changed = moderator.post("/admin/password_change/", {"old_password": PASSWORD})
    assert changed.url == "/accounts/password/change/"


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_class_signing_in_at_once_is_let_in_however_slow_the_machine():
    pupils = [User.objects.create_user(f"pupil_{n:02}x{n}", password=PASSWORD) for n in range(12)]

    def slowly(execute, sql, *arguments):
        if sql.startswith("UPDATE") and ("cache" in sql or "usage" in sql):
            execute("SELECT pg_sleep(0.12)", None, *arguments[1:])
        return execute(sql, *arguments)

    def sign_in(name):
        with connection.execute_wrapper(slowly):
            return Person().sign_in(name).status_code

    assert at_once(*(lambda p=pupil: sign_in(p.username) for pupil in pupils)) == [302] * 12


@pytest.mark.django_db(transaction=True)
def test_simultaneous_wrong_passwords_get_no_more_than_five_tries():
    member("owner")
    answers = at_once(*[lambda: Person().sign_in("owner", "wrong").text] * 8)
    assert sum(LOCKED in answer for answer in answers) == 3


def test_counts_name_no_address_and_are_forgotten_in_time(guest, set_clock):
    guest.sign_in("nobody", "wrong")
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM cache UNION SELECT key FROM common_usage")
        keys = str(cursor.fetchall())
    assert "127.0.0.1" not in keys
    assert "nobody" not in keys
    set_clock(ist(12, 12, 2))
    forget_expired_counts()
    assert Usage.objects.count() == 1  # The name's five minutes are not over.
    set_clock(ist(12, 12, 6))
    forget_expired_counts()
    assert not Usage.objects.exists()


def test_an_address_that_two_accounts_claim_locks_neither_out(guest, owner, outsider):
    for person in owner, outsider:
        EmailAddress.objects.create(user=person.user, email="parent@example.com")
    assert "Try your username" in guest.sign_in("parent@example.com").text
    for _ in range(5):
        guest.sign_in("parent@example.com", "wrong")
    assert [Person().sign_in(name).status_code for name in ("owner", "outsider")] == [302, 302]


def test_a_shared_computer_gives_a_guesser_only_five_more_tries(owner, outsider, guest, set_clock):
    def wrong_tries(person, name):
        return sum(LOCKED not in person.sign_in(name, "wrong").text for _ in range(6))

    guest.sign_in("owner")
    guest.post("/accounts/logout/")
    assert [wrong_tries(Person(), name) for name in ("owner", "outsider")] == [5, 5]
    assert [wrong_tries(guest, name) for name in ("owner", "outsider")] == [5, 0]
    set_clock(ist(12, 12, 6))
    assert [wrong_tries(person, "owner") for person in (Person(), guest)] == [5, 0]


def test_a_session_from_before_known_browsers_keeps_its_forms(owner):
    owner.get("/")
    for _ in range(5):
        Person().sign_in("owner", "wrong")
    assert owner.post("/accounts/reauthenticate/", {"password": PASSWORD}).status_code == 302


@pytest.mark.parametrize("cookie", ["", ".", "x" * 3000, "é.é", "a.b.c"])
def test_a_made_up_cookie_makes_no_browser_known(owner, guest, cookie):
    for _ in range(5):
        Person().sign_in("owner", "wrong")
    guest.cookies["known"] = cookie
    assert LOCKED in guest.sign_in("owner").text
