from django.urls import path

from social.shared_boards import views

urlpatterns = [path("shared-board/", views.start, name="shared_board")]
