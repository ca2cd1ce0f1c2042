from django.urls import path

from games.lessons import views

app_name = "lessons"
urlpatterns = [
    path("learn/<str:variant>", views.lesson, name="lesson"),
    path("learn/<str:variant>/known", views.known, name="known"),
]
