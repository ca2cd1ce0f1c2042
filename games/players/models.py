from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.players.names import (
    FORMER_PLAYER,
    HIDDEN_PLAYER,
    MAX_NAME,
    check_name,
    is_label,
    key_of,
    marked,
    tidy,
)
from games.web.ids import ID_LENGTH, new_id

NAME_TAKEN = _("That name is taken.")
NAME_IS_LABEL = _("The site uses that as a label. Choose another name.")


class Players(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=key_of(username or ""))

    def deleted(self) -> models.QuerySet["Player"]:
        """The nameless rows that stay, for the sake of their rivals' races."""
        return self.filter(is_active=False, name__startswith=FORMER_PLAYER)

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        player = Player(name=name, is_staff=True, is_superuser=True)
        player.set_password(password)
        player.full_clean()
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest or an account. Signing up turns the one into the other, so history stays put."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(
        _("name"),
        max_length=MAX_NAME,
        unique=True,
        validators=[check_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)
    # What a guest is shown as. Their `name` stays the generated one, so this reserves nothing.
    chosen_name = models.CharField(max_length=MAX_NAME, blank=True)
    email = models.EmailField(_("e-mail"), blank=True)
    email_confirmed = models.BooleanField(default=False, db_default=False)  # Or no reset is sent.
    # The ids of the games that they have pinned, with spaces between.
    favourites = models.CharField(max_length=250, blank=True, default="", db_default="")
    language = models.CharField(max_length=10, blank=True, default="", db_default="")  # If chosen.
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    is_hidden = models.BooleanField(default=False, help_text="Kept off every public board.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # Rises when a session or token may have stopped working, so that open sockets check theirs.
    access_version = models.IntegerField(default=0, editable=False)

    objects: ClassVar[Players] = Players()

    USERNAME_FIELD = "name"

    @property
    def bare_name(self) -> str:
        return self.chosen_name if self.is_guest and self.chosen_name else self.name

    @property
    def mark(self) -> str:
        """The word that pages add to the name, if any."""
        return "bot" if self.is_bot else "guest" if self.is_guest and self.chosen_name else ""

    @property
    def marked_name(self) -> str:
        return marked(self.bare_name, self.mark)

    @property
    def public_name(self) -> str:
        """For pages where a hidden player cannot simply be left out, as in somebody else's race."""
        return gettext(HIDDEN_PLAYER) if self.is_hidden else self.marked_name

    @property
    def api_name(self) -> str:
        """As `public_name`, without the mark, and in English."""
        return HIDDEN_PLAYER if self.is_hidden else self.bare_name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A change names its `update_fields`, or it would undo what others stored meanwhile."""
        self.name = tidy(self.name)
        self.name_key = key_of(self.name)
        if "name" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*fields, "name_key"]
        super().save(*args, **kwargs)

    def clean_fields(self, exclude: Any = None) -> None:
        self.name = tidy(self.name)
        super().clean_fields(exclude)

    def clean(self) -> None:
        holder = Player.objects.filter(name_key=key_of(self.name)).first()
        if holder and holder != self:
            raise ValidationError({"name": NAME_TAKEN})
        if not holder and is_label(self.name):  # Whoever already has such a name may keep it.
            raise ValidationError({"name": NAME_IS_LABEL})


class Token(models.Model):
    """An API token. Only its hash is kept."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
