"""How this app tells those above it of a change. Each is sent inside the transaction."""

from django.dispatch import Signal

# guest, member: both locked. Each receiver moves or drops its rows that point at the guest.
players_merging = Signal()
