import pytest

from accounts.models import Notice
from tests.helpers import Person, on_one_line

pytestmark = pytest.mark.django_db(transaction=True)


def solve(person, challenge):
    board = person.play(person.attempt(challenge).json(), "1111")
    assert not Notice.objects.filter(count__gt=1)
    person.play(board, "3632")
    person.guess(board, 2, "3632")  # Its answer was lost.


def test_a_maker_hears_once_of_each_finished_attempt(owner, guest, friend):
    challenge = owner.challenge()
    solve(guest, challenge)
    page = on_one_line(owner.get("/help/"))
    assert f'Somebody has played your challenge. <a href="{challenge["url"]}">' in page
    assert len(owner.read("/inbox")["notices"]) == 1
    solve(friend, challenge)
    assert "Your challenges have been played 2 times." in owner.get("/help/").text


def test_taking_a_look_ends_the_notice(owner, guest):
    for maker, player in (owner, guest), (guest, owner):
        challenge, other = maker.challenge(), maker.challenge("1234")
        solve(player, challenge)
        player.get(challenge["url"])
        assert "Somebody has played" in maker.get(other["url"]).text
        assert "Somebody has played" not in maker.get(challenge["url"]).text
        assert not Notice.objects.exists()


def test_a_guest_hears_too_and_alone_can_dismiss_it(owner, guest):
    solve(owner, guest.challenge())
    dismiss = f"/accounts/notices/{Notice.objects.get().pk}/"
    owner.post(dismiss)
    Person().post(dismiss)
    assert "Somebody has played" in guest.get("/help/").text
    guest.post(dismiss)
    assert not Notice.objects.exists()


def test_a_guests_notice_follows_them_into_an_account(owner, friend):
    joiner, merger = Person(), Person()
    for maker in joiner, merger:
        solve(owner, maker.challenge())
    joiner.sign_up("newcomer")
    merger.sign_in("friend")
    merger.merge()
    assert {notice.user.username for notice in Notice.objects.all()} == {"newcomer", "friend"}


def test_nothing_is_heard_of_somebody_blocked_meanwhile(owner, outsider):
    board = outsider.play(outsider.attempt(owner.challenge()).json(), "1111")
    owner.send("/blocks", {"username": "outsider"})
    outsider.play(board, "3632")
    assert not Notice.objects.exists()
