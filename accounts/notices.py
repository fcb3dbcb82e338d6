"""The site's words to a member, shown on every page until they are dismissed."""

from collections.abc import Callable

from accounts.models import Notice, User
from accounts.signals import member_notified


def notify(user: User, text: str) -> None:
    notify_of_many(user, text, 1, lambda count: text)


def notify_of_many(user: User, subject: str, count: int, wording: Callable[[int], str]) -> None:
    """It takes in any unread notice on the same subject. `wording` is given their total."""
    unread = user.notices.filter(subject=subject)
    count += sum(notice.count for notice in unread)
    unread.delete()
    Notice.objects.create(user=user, subject=subject, count=count, text=wording(count))
    member_notified.send(User, user=user)


def dismiss_notices(user: User, up_to: int) -> None:
    user.notices.filter(pk__lte=up_to).delete()
