"""How this app tells those above it of a change. Each is sent inside the transaction."""

from django.dispatch import Signal

# player: locked. They have been barred or suspended.
social_access_ended = Signal()

# user, at_once: whether or how they rank has changed. If not `at_once`, a job may catch up.
standing_changed = Signal()

# user: sent after the commit that changed their name.
member_renamed = Signal()

# user: has a new notice.
member_notified = Signal()

# user, other: a request was sent or accepted.
friendship_changed = Signal()

# user, other: `user` has ended whatever was between the two, and may have blocked `other`.
access_revoked = Signal()

# error: why a mail could not be sent, or None if it was. Sent robustly, in no transaction.
mail_tried = Signal()
