from django.urls import path

from games.leaderboards.leagues import views

app_name = "leagues"
urlpatterns = [
    path("leagues", views.index, name="index"),
    path("leagues/join/<slug:invitation>", views.join, name="join"),
    path("leagues/<slug:id>", views.league, name="league"),
    path("leagues/<slug:id>/link", views.replace_link, name="link"),
    path("leagues/<slug:id>/remove/<slug:member_id>", views.remove, name="remove"),
    path("leagues/<slug:id>/<variant>/<date>", views.league, name="league"),
]
