from django.urls import path

from examples.sprint import views

app_name = "sprint"
urlpatterns = [
    path("sprint", views.start, name="start"),
    path("sprint/<slug:id>", views.table, name="game"),
    path("sprint/<slug:id>/outcome", views.outcome, name="outcome"),
]
