from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from games.limits.services import Limit, address_of
from games.players.credentials import recheck_sockets
from games.players.models import NAME_TAKEN, Player
from games.players.names import guest_name
from games.web.hooks import Hook
from games.web.refusals import Conflict

NEW_GUESTS = Limit("new guests from your network", 1500, 3600)

# Each runs inside the transaction that makes the change.
after_sign_up = Hook[[Player]]()  # A guest has become an account.
after_admin_edit = Hook[[Player]]()  # The operator may have hidden or closed them, or undone that.
before_merge = Hook[[HttpRequest, Player, Player]]()  # A guest has signed in to an account.
on_merge = Hook[[Player, Player]]()  # Moves that guest's rows to it. The guest is then deleted.


def new_guest(address: str) -> Player:
    NEW_GUESTS.spend(address)
    while True:
        guest = Player(name=guest_name(), is_guest=True)
        guest.set_unusable_password()
        try:
            with transaction.atomic():
                guest.save(force_insert=True)
        except IntegrityError:
            continue  # Somebody has that name.
        return guest


def player_for(request: HttpRequest) -> Player:
    """The visitor who is about to play, made a guest if they are nobody yet."""
    if isinstance(request.user, Player):
        # A change renews the cookie, which is all that a guest has. Once a day is enough.
        if request.session.get("played_on") != (today := str(timezone.localdate())):
            request.session["played_on"] = today
        return request.user
    guest = new_guest(address_of(request))
    # Unlike `auth.login`, this leaves the CSRF token good for the pages they already have open.
    request.session.cycle_key()
    request.session[auth.SESSION_KEY] = guest.id
    request.session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    request.session[auth.HASH_SESSION_KEY] = guest.get_session_auth_hash()
    request.user = guest
    return guest


def save_account(player: Player) -> None:
    """Saves a new or renamed account. A guest becomes one, with all their history."""
    was_guest, player.is_guest = player.is_guest, False
    fields = ["name", *(["email", "is_guest", "password"] if was_guest else [])]
    stored = Player.objects.select_for_update(no_key=True).filter(id=player.id, is_active=True)
    try:
        with transaction.atomic():
            if player._state.adding:
                player.save()
            elif stored.exists():
                player.save(update_fields=fields)
            else:
                raise Conflict("You have just been signed out. Reload the page.")
            if was_guest:
                after_sign_up(player)
    except IntegrityError:
        raise ValidationError({"name": NAME_TAKEN}) from None


@transaction.atomic
def sign_in(request: HttpRequest, account: Player) -> None:
    """Signs a visitor in. What they did as a guest becomes the account's."""
    before = auth.get_user(request)  # Not `request.user`, which is lazy and about to change.
    auth.login(request, account)
    if isinstance(before, Player) and before != account:
        recheck_sockets(before.id)
        if before.is_guest:
            before_merge(request, before, account)
            on_merge(before, account)
            before.delete()


def sign_out(request: HttpRequest) -> None:
    player = auth.get_user(request)
    auth.logout(request)
    if isinstance(player, Player):
        recheck_sockets(player.id)
