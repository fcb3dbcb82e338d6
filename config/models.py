from django.db import models


class JobRun(models.Model):
    """When a scheduled job last finished without an error."""

    task = models.CharField(primary_key=True, max_length=100)
    finished_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.task
