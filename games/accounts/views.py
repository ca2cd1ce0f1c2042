from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts import emails, services
from games.accounts.deletion import delete_account
from games.accounts.export import export_of
from games.accounts.forms import DetailsForm, OwnerForm, TokenForm
from games.players.models import Player
from games.players.services import become_bot, save_account
from games.web.cookies import set_private_cookie
from games.web.refusals import Forbidden

# A cookie that takes a token to the page which shows it, so that reloading that page makes none.
NEW_TOKEN = "new_token"
NEW_TOKEN_SECONDS = 300


def _player(request: HttpRequest) -> Player:
    """A copy, so that a name which a form refuses does not show in the page's header."""
    return Player.objects.get(pk=request.user.pk)


def _account(request: HttpRequest) -> Player:
    if (player := _player(request)).is_guest:
        raise Forbidden(_("That is for accounts. Sign up, and your games come with you."))
    return player


def _page(request: HttpRequest, **changes: object) -> HttpResponse:
    player = _player(request)
    context = {
        "details": DetailsForm(player),
        "token_form": TokenForm(player),
        "can_confirm": settings.SENDS_MAIL and player.email and not player.email_confirmed,
        "tokens": player.tokens.order_by("created_at"),
    }
    return render(request, "accounts/account.html", context | changes)


def _save_details(form: DetailsForm) -> str:
    """Returns what to tell the player. The mail goes first: if it fails, nothing has changed."""
    player, email = form.instance, form.cleaned_data["email"]
    services.CHANGES.spend(player.id)
    if needs_link := form.changes_email and email and settings.SENDS_MAIL:
        emails.send_link(player, email)
    save_account(player)
    if needs_link:
        words = _("Open the link that we have sent to %(email)s. Your address changes only then.")
        return words % {"email": email}
    if form.changes_email:
        emails.set_email(player, email, confirmed=False)
    return _("Saved.")


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        token = request.get_signed_cookie(NEW_TOKEN, default=None, salt=str(request.user.pk))
        response = _page(request, new_token=token)
        if token:
            response.delete_cookie(NEW_TOKEN)
        return response
    form = DetailsForm(_account(request), request.POST)
    if form.is_valid():
        try:
            messages.success(request, _save_details(form))
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return redirect("accounts:account")
    return _page(request, details=form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def confirm_email(request: HttpRequest, code: str) -> HttpResponse:
    """A GET changes nothing, since mail programs fetch links to check them."""
    player, email = emails.read_link(code)
    if request.method != "POST":
        return render(request, "accounts/email.html", {"account": player, "email": email})
    emails.set_email(player, email, confirmed=True)
    messages.success(request, _("Your e-mail address is now %(email)s.") % {"email": email})
    return redirect("accounts:account" if request.user == player else "/")


@require_POST
@login_required
def send_link_again(request: HttpRequest) -> HttpResponse:
    emails.ask_to_confirm(_account(request), request)
    return redirect("accounts:account")


@require_POST
@login_required
def create_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(_account(request), request.POST)
    if not form.is_valid():
        return _page(request, token_form=form)
    token = services.create_token(form.player, form.cleaned_data["label"])
    response = redirect(reverse("accounts:account", fragment="tokens"))
    set_private_cookie(response, NEW_TOKEN, token, NEW_TOKEN_SECONDS, salt=form.player.id)
    return response


@require_POST
@login_required
def revoke_token(request: HttpRequest, id: str) -> HttpResponse:
    services.revoke_token(_player(request), id)
    messages.success(request, _("That token no longer works."))
    return redirect("accounts:account")


@login_required
def declare_bot(request: HttpRequest) -> HttpResponse:
    player = _account(request)
    form = OwnerForm(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "players/bot.html", {"form": form})
    become_bot(player)
    messages.success(request, _("This account is now a bot."))
    return redirect("accounts:account")


@require_safe
@login_required
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        export_of(_player(request), timezone.now()),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="solitaire.json"'},
    )


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    player = _player(request)
    form = OwnerForm(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    if delete_account(player, timezone.now()):
        messages.success(request, _("Your account and its data are deleted."))
    else:
        messages.success(
            request, _("Your account is deleted. Its games take some minutes to erase.")
        )
    auth.logout(request)
    return redirect("/")
