import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import DatabaseError

from accounts.models import User
from moderation.models import ModerationEntry
from tests.helpers import Person, ist, member, start_race
from tests.moderation.acts import act, report
from tests.moderation.members.test_acts import LISTS


def test_a_moderator_cannot_raise_their_rights_or_act_on_staff(moderator):
    host = User.objects.create_superuser("host")
    own_page = f"/admin/accounts/user/{moderator.user.pk}/change/"
    assert moderator.post(own_page, {"is_superuser": "on"}).status_code == 403
    assert act(moderator, "appoint-as-moderator", member("pal").user).status_code == 403
    assert moderator.get("/admin/auth/group/").status_code == 404
    for target in host, moderator.user:
        assert "cannot be moderated" in act(moderator, "suspend", target).text
    assert not ModerationEntry.objects.exists()


def test_a_superuser_appoints_moderators_and_staff_alone_can_do_nothing(owner, outsider):
    host = Person()
    host.force_login(User.objects.create_superuser("host"))
    act(host, "appoint-as-moderator", owner.user)
    assert [owner.get(page).status_code for page in LISTS] == [200] * len(LISTS)
    owner.user.groups.clear()
    assert [owner.get(page).status_code for page in LISTS] == [403] * len(LISTS)
    assert act(owner, "suspend", outsider.user).status_code == 403
    assert [outsider.get(page).status_code for page in LISTS] == [302] * len(LISTS)


def test_the_admins_sign_in_is_the_one_with_the_lock_out(guest):
    assert guest.get("/admin/login/").url.startswith("/accounts/login/")


def test_admin_shows_no_live_code_or_password_hash(moderator, owner, friend, set_clock):
    room = start_race(owner, friend, "3456")
    set_clock(ist(12, 12, 1))
    owner.play_in(room, "3456")
    owner.win("daily")
    owner.play(owner.open(difficulty="hard", secret="111111"), "111112")
    report(friend)

    def every_page():
        items = [item for model in admin.site._registry for item in model.objects.all()]
        pages = [f"/admin/{i._meta.app_label}/{i._meta.model_name}/{i.pk}/change/" for i in items]
        responses = [moderator.get(page) for page in ["/admin/", *LISTS, *pages]]
        assert {response.status_code for response in responses} == {200}
        return "".join(response.text for response in responses)

    seen = every_page()
    assert "Clues only" in seen
    assert not any(text in seen for text in ['class="peg"', owner.user.password, "111111"])
    for probe in "accounts/user/?password__startswith=a", "games/result/?board__secret__lt=2":
        assert moderator.get(f"/admin/{probe}").status_code == 400

    friend.give_up(friend.see(room)["board"])
    set_clock(ist(13, 1))
    later = every_page()
    assert 'aria-label="red, blue, green, yellow"' not in later  # The archive keeps it in play.
    assert 'aria-label="green, yellow, purple, orange"' in later


@pytest.mark.parametrize("change", [lambda log: log.update(reason="x"), lambda log: log.delete()])
def test_the_database_refuses_to_change_the_log(moderator, owner, change):
    act(moderator, "suspend", owner.user)
    with pytest.raises(DatabaseError, match="append-only"):
        change(ModerationEntry.objects.all())


def test_the_moderators_group_exists_after_migrate(db):
    rights = Group.objects.get(name="Moderators").permissions.values_list("codename", flat=True)
    assert {right for right in rights if not right.startswith("view_")} == {"moderate"}
