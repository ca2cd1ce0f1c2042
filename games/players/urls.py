from django.urls import path

from games.players import views

app_name = "players"
urlpatterns = [
    path("signup", views.SignUp.as_view(), name="signup"),
    path("signin", views.SignIn.as_view(), name="signin"),
    path("name", views.ChooseName.as_view(), name="name"),
    path("signout", views.sign_out, name="signout"),
]
