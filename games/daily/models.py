from django.db import models
from django.db.models import Q

from games import days


class DailyCodeQuerySet(models.QuerySet["DailyCode"]):
    def archived(self) -> "DailyCodeQuerySet":
        return self.filter(date__lt=days.oldest_open_date())


class DailyCode(models.Model):
    date = models.DateField(primary_key=True, help_text="In India Standard Time.")
    code = models.CharField(max_length=4)

    objects = DailyCodeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="daily_code_is_easy", condition=Q(code__regex=r"^[1-6]{4}$")
            )
        ]

    def __str__(self) -> str:
        return f"Daily code of {self.date}"
