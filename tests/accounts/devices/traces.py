from allauth.usersessions.models import UserSession


def of_member(person):
    UserSession.objects.create(user=person.user, session_key="elsewhere", ip="::")
