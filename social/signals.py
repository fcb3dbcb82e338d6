"""How this app tells moderation what one player sent another."""

from django.dispatch import Signal

# seat_id, kind, what: a reaction, a phrase or a pointer was sent to everyone in the room.
gesture_made = Signal()

# user, other, room: `user` invited `other`. Sent inside the transaction.
invitation_sent = Signal()

# user, other: `user` asked to be friends. Sent inside the transaction.
request_sent = Signal()

# user, other, what: `user` sent a "match" or a "challenge". Sent inside the transaction.
game_sent = Signal()
