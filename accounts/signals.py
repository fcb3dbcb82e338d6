"""Signals for higher apps, with their arguments. Most are sent inside the transaction."""

from django.dispatch import Signal

# player: has been barred or suspended, and is locked.
social_access_ended = Signal()

# user, at_once: their place on the leaderboards may change. Without `at_once`, a job does it.
standing_changed = Signal()

# user: has a new name. It is sent after the commit.
member_renamed = Signal()

# notice, is_fleeting: has just been saved. Every notice passes here, for a guest or a member.
notice_sent = Signal()

# user_id: one of this member's notices has come, gone or been seen.
notices_changed = Signal()

# user, other: a request was sent or accepted.
friendship_changed = Signal()

# user, other: `user` has unfriended, declined or blocked `other`.
access_revoked = Signal()

# old, new: a session has a new key, as after signing in or a change of password.
session_key_changed = Signal()

# request, language: the player has just chosen the language with this code.
language_chosen = Signal()

# error: why a mail could not be sent, or None if it was. It is sent outside any transaction.
mail_tried = Signal()
