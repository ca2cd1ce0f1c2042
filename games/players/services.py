from contextlib import suppress

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.players.credentials import recheck_sockets
from games.players.models import NAME_IS_LABEL, NAME_TAKEN, Player
from games.players.names import MAX_NAME, check_name, guest_name, is_label, key_of, tidy
from games.web.hooks import Hook
from games.web.languages import language_named
from games.web.limits.services import Limit, address_of
from games.web.refusals import Conflict, Forbidden

NEW_GUESTS = Limit(gettext_noop("Too many new guests from your network."), 1500, 3600)
RENAMES = Limit(gettext_noop("Too many changes of name."), 20, 3600)

# Each runs inside the transaction that makes the change.
after_sign_up = Hook[[Player]]()  # A guest has become an account.
after_admin_edit = Hook[[Player]]()  # The operator may have hidden or closed them, or undone that.
after_rename = Hook[[Player]]()  # A guest has chosen another name.
after_becoming_bot = Hook[[Player]]()
before_merge = Hook[[HttpRequest, Player, Player]]()  # A guest has signed in to an account.
on_merge = Hook[[Player, Player]]()  # Moves that guest's rows to it. The guest is then deleted.


def lock_players(*ids: str) -> None:
    """Until the transaction ends."""
    if connection.features.has_select_for_update:  # SQLite has one writer at a time.
        players = Player.objects.filter(id__in=ids).order_by("id")
        list(players.select_for_update(no_key=True).values("id"))


def new_guest(address: str) -> Player:
    while True:
        guest = Player(name=guest_name(), is_guest=True)
        guest.set_unusable_password()
        with suppress(IntegrityError), transaction.atomic():  # Somebody may have that name.
            NEW_GUESTS.spend(address)
            guest.save(force_insert=True)
            return guest


def player_for(request: HttpRequest) -> Player:
    """The visitor who is about to play, made a guest if they are nobody yet."""
    session, today = request.session, str(timezone.localdate())
    if not isinstance(request.user, Player):
        request.user = new_guest(address_of(request))
        # Unlike `auth.login`, this leaves the CSRF token good for the pages they have open, and
        # stores a new session once, with the response.
        if session.session_key:
            session.cycle_key()
        session[auth.SESSION_KEY] = request.user.id
        session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
        session[auth.HASH_SESSION_KEY] = request.user.get_session_auth_hash()
    if session.get("played_on") != today:  # A change renews the cookie, which is all a guest has.
        session["played_on"] = today
    return request.user


def save_account(player: Player) -> None:
    """Saves a new or renamed account. A guest becomes one, with all their history."""
    was_guest, player.is_guest = player.is_guest, False
    player.chosen_name = ""
    fields = ["name", *(["chosen_name", "email", "is_guest", "password"] if was_guest else [])]
    stored = Player.objects.select_for_update(no_key=True).filter(id=player.id, is_active=True)
    try:
        with transaction.atomic():
            if player._state.adding:
                player.save()
            elif stored.exists():
                player.save(update_fields=fields)
            else:
                raise Conflict(_("You have just been signed out. Reload the page."))
            if was_guest:
                after_sign_up(player)
    except IntegrityError:
        raise ValidationError({"name": NAME_TAKEN}) from None


def check_guest_name(name: str) -> None:
    """Raises ValidationError unless a guest may go by this tidy name."""
    if len(name) > MAX_NAME:
        raise ValidationError(_("A name may have %(n)s characters at most.") % {"n": MAX_NAME})
    check_name(name)
    if is_label(name):
        raise ValidationError(NAME_IS_LABEL)
    if Player.objects.filter(name_key=key_of(name), is_guest=False).exists():
        raise ValidationError(_("An account has that name. Choose another, or sign in."))


def rename(player: Player, name: str) -> None:
    """Renames a guest or an account. Raises ValidationError if they may not have that name."""
    if (name := tidy(name)) == player.bare_name:
        return
    if not player.is_guest:
        player.name = name
        player.clean_fields(exclude=["password", "email"])
        player.clean()
        RENAMES.spend(player.id)
        return save_account(player)
    check_guest_name(name)
    RENAMES.spend(player.id)
    with transaction.atomic():
        if Player.objects.filter(id=player.id, is_guest=True).update(chosen_name=name):
            player.chosen_name = name
            after_rename(player)


@transaction.atomic
def become_bot(account: Player) -> None:
    """Nothing undoes it, since a program's results must never return to people's boards."""
    if account.is_guest:
        raise Forbidden(_("Only an account can be a bot. Sign up first."))
    account.is_bot = True
    if Player.objects.filter(id=account.id, is_bot=False).update(is_bot=True):
        after_becoming_bot(account)


@transaction.atomic
def sign_in(request: HttpRequest, account: Player, keeps_guest: bool = True) -> None:
    """Signs a visitor in. What they did as a guest becomes the account's, which may be a guest."""
    before = auth.get_user(request)  # Not `request.user`, which is lazy and about to change.
    auth.login(request, account)
    if not account.language and (chosen := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)):
        Player.objects.filter(id=account.id).update(language=language_named(chosen))
    if isinstance(before, Player) and before != account:
        recheck_sockets(before.id)
        if before.is_guest and keeps_guest:
            account.favourites = account.favourites or before.favourites
            account.save(update_fields=["favourites"])
            before_merge(request, before, account)
            on_merge(before, account)
            before.delete()


def sign_out(request: HttpRequest) -> None:
    player = auth.get_user(request)
    auth.logout(request)
    if isinstance(player, Player):
        recheck_sockets(player.id)
