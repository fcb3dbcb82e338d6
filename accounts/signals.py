"""How this app tells those above it of a change. Each is sent inside the transaction."""

from django.dispatch import Signal

# guest, member: both locked. Each receiver moves or drops its rows that point at the guest.
players_merging = Signal()

# player: locked, and about to be deleted with their account.
player_leaving = Signal()

# user, other: a request was sent or accepted.
friendship_changed = Signal()

# user, other: `user` has ended whatever was between the two, and may have blocked `other`.
access_revoked = Signal()
