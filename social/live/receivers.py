from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from social.live.publishing import publish, session_group


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        publish(session_group(key), "signed_out")
