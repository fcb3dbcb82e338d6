from django.urls import path

from accounts.membership import views

urlpatterns = [
    path("accounts/merge/", views.merge, name="merge"),
    path("accounts/notices/<int:up_to>/", views.dismiss_notices, name="dismiss_notices"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
]
