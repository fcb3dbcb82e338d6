from django.dispatch import Signal

# result: just stored. Sent inside the transaction of the round's last change.
result_recorded = Signal()

# user: a moderator has voided or restored some of their results.
results_voided = Signal()
