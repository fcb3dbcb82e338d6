import pytest

from accounts import notices
from accounts.models import Notice
from moderation import contacts
from social.challenges import challenges
from social.challenges.models import Challenge
from tests.helpers import Person, ist, on_one_line
from tests.social.inbox.lines import inbox_of, waiting_for

commits = pytest.mark.django_db(transaction=True)


def solve(person, challenge):
    board = person.play(person.attempt(challenge).json(), "1111", "3632")
    person.guess(board, 2, "3632")  # Its answer was lost.


def send(maker, challenge, name="friend"):
    return maker.send(f"/challenges/{challenge['id']}/recipients", {"username": name})


@commits
def test_a_maker_hears_once_of_each_finished_attempt_and_by_whom(owner, outsider, friend, sent):
    challenge = owner.challenge()
    solve(friend, challenge)
    outsider.give_up(outsider.play(outsider.attempt(challenge).json(), "1111"))
    assert sent == [("owner", "challenge_cracked"), ("owner", "challenge_lost")]
    assert inbox_of(owner) == [
        "friend cracked your code in 2 guesses.",
        "outsider did not crack your code.",
    ]
    assert f'href="{challenge["url"]}"' in on_one_line(owner.get("/inbox/"))


@commits
def test_taking_a_look_takes_it_off_the_badge(owner, guest):
    for maker, player in (owner, guest), (guest, owner):
        challenge, other = maker.challenge(), maker.challenge("1234")
        solve(player, challenge)
        player.get(challenge["url"])
        maker.get(other["url"])
        assert Notice.objects.on_badge().count() == 1
        maker.get(challenge["url"])
        assert not Notice.objects.on_badge().exists()


def test_a_notice_from_before_the_inbox_shows_until_its_reader_dismisses_it(owner, guest):
    maker = Challenge.objects.get(pk=guest.challenge()["id"]).maker
    notices.notify(maker, challenges.PLAYED)
    dismiss = f"/accounts/notices/{Notice.objects.get().pk}/"
    owner.post(dismiss)
    Person().post(dismiss)
    assert "Somebody has played" in guest.get("/help/").text
    guest.post(dismiss)
    assert not Notice.objects.exists()


@commits
def test_a_guests_notice_follows_them_into_an_account(owner, outsider):
    joiner, merger = Person(), Person()
    for maker in joiner, merger:
        solve(owner, maker.challenge())
        assert "cracked your code" in maker.get("/inbox/").text
    joiner.sign_up("newcomer")
    merger.sign_in("outsider")
    merger.merge()
    assert {notice.user.username for notice in Notice.objects.all()} == {"newcomer", "outsider"}


@commits
def test_nothing_is_heard_of_somebody_blocked_meanwhile(owner, outsider):
    board = outsider.play(outsider.attempt(owner.challenge()).json(), "1111")
    owner.send("/blocks", {"username": "outsider"})
    assert waiting_for(outsider) == []
    outsider.play(board, "3632")
    assert not Notice.objects.exists()


def test_a_code_sent_to_a_friend_waits_until_they_have_played_it(owner, friend, sent):
    challenge = owner.send("/challenges", {"code": "3632", "to": "friend"}).json()
    assert send(owner, challenge).json()["sent_to"] == ["friend"]
    assert sent == [("friend", "challenge_sent")]
    assert inbox_of(friend) == ["owner sent you a code to crack."]
    assert friend.read(f"/challenges/{challenge['id']}")["sent_to"] == []
    assert friend.read("/waiting")["items"][0]["id"] == challenge["id"]
    board = friend.play(friend.attempt(challenge).json(), "1111")
    assert (inbox_of(friend), waiting_for(friend)) == ([], [("challenge", True)])
    friend.play(board, "3632")
    assert waiting_for(friend) == []
    assert contacts.between(owner.user, friend.user)[0].sent["owner"]["challenge"] == 1


def test_a_declined_code_cannot_be_sent_again_and_an_unopened_one_expires(owner, friend, set_clock):
    declined, ignored = owner.challenge(), owner.challenge("1234")
    send(owner, declined)
    friend.post(f"/inbox/{Notice.objects.get(kind='challenge_sent').pk}/decline/")
    send(owner, declined)
    assert inbox_of(friend) == []
    send(owner, ignored)
    set_clock(ist(12, 12) + challenges.LIFETIME)
    assert (inbox_of(friend), waiting_for(friend)) == ([], [])
    assert send(owner, ignored).status_code == 409


def test_a_code_for_a_stranger_is_not_made_and_a_friend_cannot_be_flooded(owner, friend, outsider):
    assert owner.send("/challenges", {"code": "3632", "to": "outsider"}).status_code == 403
    assert not Challenge.objects.exists()
    answers = [send(owner, owner.challenge(f"111{n}")).status_code for n in range(1, 7)]
    assert answers == [200] * 5 + [409]
