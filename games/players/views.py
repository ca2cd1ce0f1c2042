from typing import Any

from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST
from django.views.generic import FormView
from django.views.i18n import set_language

from games.players import services
from games.players.devices import remember_device
from games.players.forms import GuestNameForm, SignInForm, SignUpForm, after_sign_up_form
from games.players.models import Player
from games.web.languages import language_named
from games.web.limits.services import Limit, address_of
from games.web.repeats import once

SIGN_UPS = Limit(gettext_noop("Too many sign-ups from your network."), 1000, 3600)


def _enter(request: HttpRequest, account: Player, next_url: str) -> HttpResponse:
    services.sign_in(request, account)
    response = HttpResponseRedirect(next_url)
    remember_device(request, response, account.id)
    return response


class SignUp(RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "players/signup.html"
    extra_context = {"title": _("Sign up"), "button": _("Sign up")}
    next_page = "/"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, Player) and not request.user.is_guest:
            messages.info(request, _("You are signed in. To make another account, sign out first."))
            return redirect(self.get_redirect_url() or "accounts:account")
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        # A copy, or a refused name would show in the page's header.
        guest = Player.objects.filter(pk=self.request.user.pk, is_guest=True).first()
        initial = {"name": guest.chosen_name if guest else ""}
        return super().get_form_kwargs() | {"instance": guest, "initial": initial}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        SIGN_UPS.spend(address_of(self.request))
        form.instance.set_password(form.cleaned_data["password"])
        try:
            services.save_account(form.instance)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        after_sign_up_form(form.instance, self.request)
        return _enter(self.request, form.instance, self.get_success_url())


class ChooseName(RedirectURLMixin, FormView[GuestNameForm]):
    template_name = "players/name.html"
    extra_context = {"title": _("What should we call you?"), "button": _("Save")}
    next_page = "/"

    def get_form(self, form_class: object = None) -> GuestNameForm:
        return GuestNameForm(self.request)

    def form_valid(self, form: GuestNameForm) -> HttpResponse:
        form.save()
        return super().form_valid(form)


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "players/signin.html"
    extra_context = {"title": _("Sign in"), "button": _("Sign in")}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _enter(self.request, form.get_user(), self.get_success_url())


@once
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    response = redirect("/")
    if isinstance(request.user, Player):  # Its session may have outlived the device's cookie.
        remember_device(request, response, request.user.id)
    services.sign_out(request)
    return response


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """Django's own view sets the cookie, and a player keeps the choice too."""
    language = language_named(request.POST.get("language", ""))
    Player.objects.filter(pk=request.user.pk).update(language=language)
    return set_language(request)
