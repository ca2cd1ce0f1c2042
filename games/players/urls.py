from django.urls import path

from games.players import views
from games.web.repeats import once

app_name = "players"
urlpatterns = [
    path("language", views.choose_language, name="language"),
    path("signup", once(views.SignUp.as_view()), name="signup"),
    path("signin", once(views.SignIn.as_view()), name="signin"),
    path("name", views.ChooseName.as_view(), name="name"),
    path("signout", views.sign_out, name="signout"),
]
