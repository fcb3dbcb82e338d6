from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from accounts.signals import mail_tried
from moderation.desk.models import MailFailure


@receiver(mail_tried)
def note_mail(error: OSError | None, **kwargs: Any) -> None:
    if error is None:
        MailFailure.objects.all().delete()
        return
    # Only its kind, because a mail server's words may hold the address.
    latest = {"latest_at": timezone.now(), "error": type(error).__name__}
    MailFailure.objects.update_or_create(
        pk=1,
        defaults=latest | {"times": F("times") + 1},
        create_defaults=latest | {"since": timezone.now()},
    )
