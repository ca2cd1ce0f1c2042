from django.urls import path
from django.views.generic import TemplateView

from games.players import views

app_name = "players"
urlpatterns = [
    path("signup", views.SignUp.as_view(), name="signup"),
    path("signin", views.SignIn.as_view(), name="signin"),
    path("signout", views.sign_out, name="signout"),
    path("account", TemplateView.as_view(template_name="players/account.html"), name="account"),
]
