from django.urls import include, path
from django.views.generic import TemplateView

from accounts import views

settings_page = TemplateView.as_view(template_name="accounts/settings.html")

urlpatterns = [
    path("settings/", settings_page, name="settings"),
    path("accounts/merge/", views.merge, name="merge"),
    path("accounts/notices/<int:up_to>/", views.dismiss_notices, name="dismiss_notices"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("accounts/", include("accounts.signin.urls")),
]
