from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from accounts import notices


def of_member(person):
    user = person.user
    notices.notify(user, "Hello.")
    EmailAddress.objects.create(user=user, email="owner@example.com")
    LogEntry.objects.create(user=user, action_flag=1)
    user.groups.add(Group.objects.get())
    user.user_permissions.add(Permission.objects.first())
