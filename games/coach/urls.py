from django.urls import path

from games.coach import views

app_name = "coach"
urlpatterns = [path("replays/<slug:id>/review", views.review_as_guest, name="review")]
