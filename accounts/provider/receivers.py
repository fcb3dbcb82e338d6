from typing import Any

from allauth.socialaccount.signals import social_account_added
from django.dispatch import receiver

from accounts.provider import links


@receiver(social_account_added)
def replace_outdated_links(sociallogin: Any, **kwargs: Any) -> None:
    links.outdated().filter(user=sociallogin.user).delete()
