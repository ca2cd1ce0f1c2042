from django.urls import path

from games.accounts import passwords, views

app_name = "accounts"
urlpatterns = [
    path("account", views.account, name="account"),
    path("account/tokens", views.create_token, name="tokens"),
    path("account/tokens/<slug:id>/revoke", views.revoke_token, name="revoke"),
    path("account/email/<code>", views.confirm_email, name="email"),
    path("account/bot", views.declare_bot, name="bot"),
    path("account/export", views.export, name="export"),
    path("account/delete", views.delete, name="delete"),
    path("account/password", passwords.Change.as_view(), name="password"),
    path("account/reset", passwords.Reset.as_view(), name="reset"),
    path("account/reset/<uidb64>/<token>", passwords.Choose.as_view(), name="choose"),
]
