import pytest
from django.db.models.signals import pre_delete

from accounts.models import Player
from games.models import Board, Guess, Result
from tests.helpers import PASSWORD, Person, at_once, ist, member, start_race

OFFER = "Add the rounds played as a guest"


def leave_every_kind_of_trace(person):
    """Must make a row for each foreign key to Player."""
    person.win()
    rival = Person()
    person.challenge()
    person.attempt(rival.challenge())
    room = start_race(person, rival)
    for racer in person, rival:
        racer.act(room, "leave")


def rows_pointing_at(player_id):
    relations = Player._meta.get_fields(include_hidden=True)
    return {
        str(link.field): link.related_model.objects.filter(**{link.field.name: player_id}).count()
        for link in relations
        if link.auto_created and not link.concrete
    }


def test_every_foreign_key_to_a_player_has_a_rule_for_merging(guest, owner):
    leave_every_kind_of_trace(guest)
    before = rows_pointing_at(guest.session["guest"])
    assert all(before.values()), "a new foreign key needs a trace here, and a merging rule"
    left_to_cascade = {}

    def look(instance, **kwargs):
        left_to_cascade.update(rows_pointing_at(instance.pk))

    guest.sign_in("owner")
    pre_delete.connect(look, sender=Player)
    guest.merge()
    pre_delete.disconnect(look, sender=Player)
    assert left_to_cascade == dict.fromkeys(before, 0)
    assert rows_pointing_at(owner.user.player.pk) == before


def test_every_foreign_key_to_a_player_has_a_rule_for_deletion(owner):
    leave_every_kind_of_trace(owner)
    player_id = owner.user.player.pk
    assert all(rows_pointing_at(player_id).values())
    owner.post("/accounts/delete/", {"password": PASSWORD})
    assert not any(rows_pointing_at(player_id).values())


def test_added_rounds_count_in_statistics_and_the_streak_but_never_rank(guest, owner, set_clock):
    owner.win("daily")
    set_clock(ist(13, 12))
    guest.win("daily")
    unfinished = guest.play(guest.open(secret="1234"), "5555")
    assert OFFER in guest.get(guest.sign_in("owner").url).text
    guest.merge()
    owner.play(unfinished, "1234")
    stats = owner.read("/stats")
    assert (stats["won"], stats["streak"]) == (3, 2)
    assert list(Result.objects.order_by("pk").values_list("ranked", flat=True)) == [
        True,
        False,
        False,
    ]
    assert OFFER not in guest.get("/").text


def test_the_offer_can_be_declined_and_taken_up_later(guest, owner):
    guest.win()
    guest.sign_in("owner")
    assert guest.post("/accounts/merge/", {"answer": "keep", "next": "//elsewhere"}).url == "/"
    assert OFFER not in guest.get("/").text
    assert owner.read("/stats")["played"] == 0
    assert "Add them" in guest.get("/settings/").text


@pytest.mark.parametrize("mode", ["daily", "unlimited"])
@pytest.mark.parametrize("account_has_guessed", [True, False])
def test_in_a_clash_the_accounts_round_stays_unless_it_is_blank(
    guest, owner, mode, account_has_guessed
):
    guests = guest.play(guest.open(mode, secret="1234"), "5555", "6666")
    accounts = owner.play(owner.open(mode, secret="1234"), *["1111"] * account_has_guessed)
    guest.sign_in("owner")
    guest.merge()
    assert owner.open(mode) == (accounts if account_has_guessed else guests)
    assert Board.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_merge_sent_several_times_at_once_happens_once():
    owner, device = member("owner"), Person()
    device.win()
    device.sign_in("owner")
    responses = at_once(*[lambda: device.twin().merge()] * 4)
    assert [response.status_code for response in responses] == [302] * 4
    assert (owner.read("/stats")["played"], Player.objects.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_a_guess_in_flight_is_either_merged_whole_or_refused():
    owner = member("owner")
    for _ in range(10):
        guest, signed_in = Person(), Person()
        board = guest.play(guest.open(secret="1234"), "5555")
        signed_in.force_login(owner.user)
        session = signed_in.session
        session["guest"] = guest.session["guest"]
        session.save()
        guessed, _ = at_once(lambda g=guest, b=board: g.guess(b, 2, "1234"), signed_in.merge)
        stored = owner.read(f"/boards/{board['id']}")
        assert (guessed.status_code, len(stored["rows"])) in [(200, 2), (404, 1)]
        owner.guess(board, 2, "1234")
    assert Guess.objects.filter(player=owner.user.player).count() == 20
    assert Result.objects.filter(player=owner.user.player, ranked=False).count() == 10
