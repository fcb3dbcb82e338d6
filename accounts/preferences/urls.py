from django.urls import path
from django.views.generic import TemplateView

from accounts.preferences import views

urlpatterns = [
    path(
        "settings/", TemplateView.as_view(template_name="accounts/settings.html"), name="settings"
    ),
    path("settings/language/", views.choose_language, name="choose_language"),
]
