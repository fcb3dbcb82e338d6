"""Signals for higher apps, with their arguments."""

from django.dispatch import Signal

# result: has just been saved. This is sent inside the transaction.
result_recorded = Signal()


# user: a moderator has voided or restored some of their results.
results_voided = Signal()
