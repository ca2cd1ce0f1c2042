from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts import services
from games.accounts.export import export_of
from games.accounts.forms import DeleteForm, DetailsForm, TokenForm
from games.accounts.passwords import PASSWORD_CHECKS
from games.players.models import Player
from games.players.services import save_account
from games.web.refusals import Forbidden


def _player(request: HttpRequest) -> Player:
    """A copy, so that a name which a form refuses does not show in the page's header."""
    return Player.objects.get(pk=request.user.pk)


def _account(request: HttpRequest) -> Player:
    if (player := _player(request)).is_guest:
        raise Forbidden("That is for accounts. Sign up, and your games come with you.")
    return player


def _page(request: HttpRequest, **changes: object) -> HttpResponse:
    player = _player(request)
    context = {
        "details": DetailsForm(instance=player),
        "token_form": TokenForm(),
        "tokens": player.tokens.order_by("created_at"),
    }
    return render(request, "accounts/account.html", context | changes)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = DetailsForm(request.POST, instance=_account(request))
    if form.is_valid():
        services.CHANGES.spend(form.instance.id)
        try:
            save_account(form.instance)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, "Saved.")
            return redirect("accounts:account")
    return _page(request, details=form)


@require_POST
@login_required
@never_cache
def create_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(request, token_form=form)
    token = services.create_token(_account(request), form.cleaned_data["label"])
    return _page(request, new_token=token)


@require_POST
@login_required
def revoke_token(request: HttpRequest, id: str) -> HttpResponse:
    services.revoke_token(_player(request), id)
    messages.success(request, "That token no longer works.")
    return redirect("accounts:account")


@require_safe
@login_required
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        export_of(_player(request), timezone.now()),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="solitaire.json"'},
    )


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    player = _player(request)
    form = DeleteForm(player, request.POST if request.method == "POST" else None)
    if form.is_bound:
        PASSWORD_CHECKS.spend(player.id)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    services.close(player, timezone.now())
    auth.logout(request)
    messages.success(request, "Your account and its data are deleted.")
    return redirect("/")
