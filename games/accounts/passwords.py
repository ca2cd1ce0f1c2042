"""Django's own password pages, throttled, and closing the sockets of the sessions they end."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.forms import PasswordChangeForm, PasswordResetForm
from django.db import DataError
from django.http import HttpResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.accounts.forms import ChangePasswordForm, NewPasswordForm, ResetForm
from games.players.credentials import recheck_sockets
from games.players.devices import remember_device
from games.players.models import Player
from games.web.limits.services import Limit, address_of

RESETS_PER_ADDRESS = Limit(gettext_noop("Too many password resets from your network."), 300, 3600)
RESETS_PER_EMAIL = Limit(gettext_noop("Too many password resets for that e-mail address."), 3, 3600)


class Change(views.PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "players/form.html"
    extra_context = {"title": _("Change your password"), "button": _("Change password")}
    success_url = reverse_lazy("accounts:account")

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        response = super().form_valid(form)
        done = [_("Password changed. Your other devices are signed out.")]
        if form.cleaned_data.get("revoke_tokens"):
            form.user.tokens.all().delete()
            done.append(_("Your API tokens are revoked."))
        elif "revoke_tokens" in form.fields:
            done.append(_("Your API tokens still work."))
        recheck_sockets(form.user.pk)
        messages.success(self.request, " ".join(map(str, done)))
        return response


class Reset(views.PasswordResetView):
    form_class = ResetForm
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("players:signin")
    # The link is built from the operator's address, never from a Host that a client chose.
    extra_email_context = {"site_url": settings.SITE_URL}
    extra_context = {"title": _("Reset your password"), "sends_mail": settings.SENDS_MAIL}

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        RESETS_PER_ADDRESS.spend(address_of(self.request))
        RESETS_PER_EMAIL.spend(form.cleaned_data["email"].casefold())
        messages.success(self.request, _("If that is a confirmed address, a link is on its way."))
        return super().form_valid(form)


class Choose(views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/choose.html"
    extra_context = {"title": _("Choose a new password")}
    success_url = reverse_lazy("players:signin")

    def get_user(self, uidb64: str) -> Player | None:
        try:
            return super().get_user(uidb64)
        except DataError:  # The id holds a NUL, which PostgreSQL cannot look up.
            return None

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        response = super().form_valid(form)
        form.user.tokens.all().delete()  # Whoever had the account meanwhile may have made some.
        recheck_sockets(form.user.pk)
        remember_device(self.request, response, form.user.pk)
        messages.success(self.request, _("Your password is set, and any API tokens are revoked."))
        return response
