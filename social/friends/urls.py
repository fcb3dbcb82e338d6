from django.urls import path

from social.friends import views

urlpatterns = [
    path("friends/", views.friends_page, name="friends"),
    path("friends/menu/", views.friends_page, {"as_menu": True}, name="friends_menu"),
    path("players/<str:username>/", views.profile, name="profile"),
]
