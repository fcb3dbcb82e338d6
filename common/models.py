from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac


def secret_keys() -> list[str]:
    """The current one, then those that it replaced."""
    return [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]


def digest(*parts: object, secret: str | None = None) -> str:
    """A key that gives away no address, name or password."""
    return salted_hmac("common.digest", repr(parts), secret, algorithm="sha256").hexdigest()


def digests(*parts: object) -> list[str]:
    """For finding one that may have been stored under an earlier secret key."""
    return [digest(*parts, secret=secret) for secret in secret_keys()]


class Usage(models.Model):
    """When one player or address last did something that is limited."""

    key = models.CharField(primary_key=True, max_length=64)
    moments = models.JSONField(default=list, help_text="As timestamps.")
    expires_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class Receipt(models.Model):
    """The latest form that one browser sent, and where it led."""

    browser = models.CharField(primary_key=True, max_length=64)
    form = models.CharField(max_length=64)
    location = models.TextField(blank=True, help_text="Empty until the form has been answered.")
    cookies = models.JSONField(default=list)
    expires_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.browser


class JobRun(models.Model):
    """When a scheduled job last finished without an error."""

    task = models.CharField(primary_key=True, max_length=100)
    finished_at = models.DateTimeField()

    class Meta:
        app_label = "config"

    def __str__(self) -> str:
        return self.task
