from django.urls import path

from games.lessons import views

urlpatterns = [path("lessons/", views.lessons_page, name="lessons")]
