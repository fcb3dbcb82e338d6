from django.contrib import admin
from django.http import HttpRequest

from accounts.factors import rules


class GuardedSite(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        """Every page asks this. Whoever fails is sent to the admin's way in, which leads on."""
        return super().has_permission(request) and not rules.owed_by_staff(request)
