from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from accounts import notices
from accounts.models import Notice, Player
from moderation.actions import notice_kinds


def of_member(person):
    user = person.user
    notices.notify(user, notice_kinds.REPORT_HANDLED)
    EmailAddress.objects.create(user=user, email="owner@example.com")
    user.earlier_names.create(name="sapling", skeleton="sapllng")
    LogEntry.objects.create(user=user, action_flag=1)
    user.groups.add(Group.objects.get())
    user.user_permissions.add(Permission.objects.first())


def of_player(person):
    person.open()
    user = getattr(person, "user", None)
    player = user.player if user else Player.objects.get(pk=person.session["guest"])
    Notice.objects.create(guest=player, text="Somebody has played your challenge.")
