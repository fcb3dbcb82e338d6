from allauth.socialaccount.models import SocialAccount


def of_member(person):
    SocialAccount.objects.create(user=person.user, provider="https://id.example.com", uid="1")
