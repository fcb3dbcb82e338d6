from django.urls import path

from social import friends_views

urlpatterns = [
    path("friends/", friends_views.friends_page, name="friends"),
    path("friends/menu/", friends_views.friends_page, {"as_menu": True}, name="friends_menu"),
    path("players/<str:username>/", friends_views.profile, name="profile"),
]
