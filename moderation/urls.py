from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from moderation import site
from moderation.desk.front_page import front_page

urlpatterns = [
    path("", admin.site.admin_view(front_page)),
    path("login/", site.sign_in),
    path("password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("", admin.site.urls),
]
