from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac


def secret_keys() -> list[str]:
    """Returns the current secret key, then the earlier ones."""
    return [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]


def digest(*parts: object, secret: str | None = None) -> str:
    """Hashes its parts with the secret key, so that the result gives none of them away."""
    return salted_hmac("common.digest", repr(parts), secret, algorithm="sha256").hexdigest()


def digests(*parts: object) -> list[str]:
    """Returns the digest under each secret key, to find one stored before the key changed."""
    return [digest(*parts, secret=secret) for secret in secret_keys()]


class Usage(models.Model):
    """The recent uses of one rate limit by one player or address."""

    key = models.CharField(primary_key=True, max_length=64)
    moments = models.JSONField(default=list, help_text="As timestamps.")
    expires_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class Receipt(models.Model):
    """The latest form that one browser sent and its response, for `IdempotencyMiddleware`."""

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
