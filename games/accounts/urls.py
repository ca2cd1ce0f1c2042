from django.urls import path

from games.accounts import linking, passwords, views
from games.web.repeats import once

app_name = "accounts"
urlpatterns = [
    path("account", once(views.account), name="account"),
    path("account/tokens", once(views.create_token), name="tokens"),
    path("account/tokens/<slug:id>/revoke", once(views.revoke_token), name="revoke"),
    path("account/email", once(views.send_link_again), name="send_link"),
    path("account/email/<code>", once(views.confirm_email), name="email"),
    path("account/bot", once(views.declare_bot), name="bot"),
    path("account/link", once(linking.make_link), name="link"),
    path("link/<slug:code>", once(linking.enter), name="enter"),
    path("account/export", views.export, name="export"),
    path("account/delete", once(views.delete), name="delete"),
    path("account/password", once(passwords.Change.as_view()), name="password"),
    path("account/reset", once(passwords.Reset.as_view()), name="reset"),
    path("account/reset/<uidb64>/<token>", once(passwords.Choose.as_view()), name="choose"),
]
