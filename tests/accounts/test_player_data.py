"""Whatever points at a player must say what becomes of it, and mean it."""

import pytest
from django.db.models.signals import pre_delete

from accounts import lifecycle, player_data
from accounts.models import Player, User
from accounts.player_data import Fate
from moderation.models import Report
from social.challenges.models import Challenge
from tests.helpers import (
    PASSWORD,
    Person,
    from_every_feature,
    interleaved,
    ist,
    member,
)


def links_to(model):
    relations = model._meta.get_fields(include_hidden=True)
    fields = [link.field for link in relations if link.auto_created and not link.concrete]
    fields = [field for field in fields if not field.many_to_many]  # Its own table is listed.
    return {str(field): field for field in fields}


# These exist only for a long history, and test_long_histories.py follows them.
BOOKKEEPING = {"games.Subtotal.player", "games.Handover.guest", "games.Handover.member"}


def rows_pointing_at(target):
    return {
        name: set(
            field.model.objects.filter(**{field.name: target.pk}).values_list("pk", flat=True)
        )
        for name, field in links_to(type(target)).items()
        if name not in BOOKKEEPING
    }


def leave_traces(person, kind):
    """Each feature's `traces.py` makes a row for each of its foreign keys to a player or member."""
    for feature in from_every_feature("traces"):
        if leave := getattr(feature, f"of_{kind}", None):
            leave(person)


def declared_fates():
    return {name: fate for each in player_data.handlers() for name, fate in each.on_erasure.items()}


def test_every_foreign_key_to_a_player_or_user_is_in_the_registry():
    assert declared_fates().keys() == links_to(Player).keys() | links_to(User).keys()


def test_a_merge_moves_every_row_that_points_at_the_guest(guest, owner):
    leave_traces(guest, "player")
    before = rows_pointing_at(Player.objects.get(pk=guest.session["guest"]))
    assert all(before.values()), "a new foreign key needs a trace"
    left_to_cascade = {}

    def look(instance, **kwargs):
        left_to_cascade.update(rows_pointing_at(instance))

    guest.sign_in("owner")
    pre_delete.connect(look, sender=Player)
    guest.merge()
    pre_delete.disconnect(look, sender=Player)
    assert left_to_cascade == {name: set() for name in before}
    notices = set(owner.user.notices.values_list("pk", flat=True))  # A member's hang on the user.
    assert rows_pointing_at(owner.user.player) | {"accounts.Notice.guest": notices} == before


def test_erasure_does_to_each_row_what_its_feature_says(owner):
    leave_traces(owner, "player")
    leave_traces(owner, "member")
    before = rows_pointing_at(owner.user.player) | rows_pointing_at(owner.user)
    assert all(before.values()), "a new foreign key needs a trace"
    owner.post("/accounts/delete/", {"password": PASSWORD})
    fields = links_to(Player) | links_to(User)
    outlived = {name: fields[name].model.objects.filter(pk__in=before[name]) for name in before}
    fates = {name: Fate.ANONYMISED if rows else Fate.DELETED for name, rows in outlived.items()}
    assert fates | dict.fromkeys(BOOKKEEPING, Fate.DELETED) == declared_fates()
    assert not any(rows.exclude(**{fields[name].name: None}) for name, rows in outlived.items())


@pytest.mark.parametrize("leaves", ["owner", "outsider"])
def test_an_open_report_outlives_either_account_and_can_be_closed(
    owner, outsider, moderator, request, leaves
):
    owner.send("/reports", {"username": "outsider", "reason": "harassment"})
    request.getfixturevalue(leaves).post("/accounts/delete/", {"password": PASSWORD})
    report = Report.objects.get()
    queue = moderator.get("/admin/").text
    assert "outsider" in queue
    assert "automatic flag" not in queue
    assert moderator.get(f"/admin/social/report/{report.pk}/change/").status_code == 200
    for act, status in ("dismiss", "dismissed"), ("reopen", "open"):
        moderator.post(f"/admin/social/report/act/{act}/?ids={report.pk}", {"reason": "Gone"})
        assert Report.objects.get().status == status


@pytest.mark.parametrize("maker_is_guest", [False, True])
def test_a_half_played_challenge_outlives_its_maker(owner, outsider, set_clock, maker_is_guest):
    maker = Person() if maker_is_guest else outsider
    challenge, _untried = maker.challenge("3632"), maker.challenge("1111")
    board = owner.play(owner.attempt(challenge).json(), "1122")
    if maker_is_guest:
        Player.objects.guests().update(guest_expires_at=ist(1, 0))
        lifecycle.purge_idle_guests()
    else:
        maker.post("/accounts/delete/", {"password": PASSWORD})
    assert "Its maker has left" in owner.get(challenge["url"]).text
    assert "a former player" in owner.get("/challenges/").text
    assert owner.play(board, "3632")["status"] == "won"
    assert "its maker has left" in Person().get(challenge["url"]).text
    owner.post("/accounts/delete/", {"password": PASSWORD})
    assert not Challenge.objects.exists()


@pytest.mark.parametrize("maker_first", [True, False])
def test_a_challenge_goes_when_its_maker_and_its_player_are_purged_together(db, maker_first):
    guests = [Person(), Person()]
    for guest in guests:
        guest.open()
    maker, player = guests if maker_first else reversed(guests)
    player.play(player.attempt(maker.challenge()).json(), "1122")
    for day, guest in enumerate(guests, start=1):
        Player.objects.filter(pk=guest.session["guest"]).update(guest_expires_at=ist(day, 0))
    lifecycle.purge_idle_guests()
    assert not Challenge.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_challenge_goes_when_its_maker_and_its_player_leave_at_once():
    maker, player = member("maker"), member("player")
    player.attempt(maker.challenge())
    interleaved(
        lambda: lifecycle.delete_account(player.user),
        lambda: lifecycle.delete_account(maker.user),
        after='DELETE FROM "social_attempt"',
    )
    assert not Challenge.objects.exists()
