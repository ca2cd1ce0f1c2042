from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop, override
from django.utils.translation import gettext_lazy as _

from games.cards.engine.rules import VARIANTS, Rules
from games.deals.models import Deal
from games.live.changes import Tracked
from games.live.lifecycle import Contest
from games.live.models import Lease
from games.play.models import MILLISECOND, Game
from games.players.models import Player
from games.players.names import HIDDEN_PLAYER, marked
from games.web.ids import ID_LENGTH, new_id

CODE_LENGTH = 6
MOST_RACERS = 500  # In a round.
BOTS = "/bots"
REACTIONS = {
    "good-luck": gettext_noop("Good luck"),
    "nice": gettext_noop("Nice!"),
    "oops": gettext_noop("Oops"),
    "good-game": gettext_noop("Good game"),
}
OFFLINE_AFTER = timedelta(seconds=8)


def computer_name(level: int | None) -> str:
    return _("Computer (level %(level)s)") % {"level": level}


def reaction_words() -> dict[str, str]:
    return {id: gettext(words) for id, words in REACTIONS.items()}


class Challenge(models.Model):
    """A link to race one finished game."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    game = models.OneToOneField(Game, models.CASCADE, related_name="challenge")
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("races:challenge", args=[self.id])


class Race(Contest):
    TIMES = ("starts_at", "due_at", "expires_at")

    class Kind(models.TextChoices):
        """How it came about. What it allows and demands is in its own fields."""

        ROOM = "room", _("Private race")
        QUICK = "quick", _("Quick race")
        RECORDING = "recording", _("Against a recording")
        COMPUTER = "computer", _("Against the computer")
        ROUND = "round", _("Tournament round")

    ALONE = Kind.COMPUTER, Kind.RECORDING
    WITH_REMATCH = Kind.ROOM, Kind.QUICK

    class Abort(models.TextChoices):
        EXPIRED = "expired", _("This race has expired: it waited too long for its players.")
        LEFT = "left", _("This race was called off: a player left before the start.")
        NO_MOVE = "no_move", _("This race was called off: a racer made no move.")
        DECLINED = "declined", _("This rematch was declined.")
        MATCHED = "matched", _("This race was left for a match from the queue, and does not count.")

    class Unrated(models.TextChoices):
        NO_MOVE = "no_move"
        OUTAGE = "outage"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    kind = models.CharField(max_length=10, choices=Kind)
    variant = models.CharField(max_length=20)
    deal = models.ForeignKey(Deal, models.PROTECT, null=True)  # Null while the pool is empty.
    size = models.SmallIntegerField(default=2)
    minutes = models.SmallIntegerField()
    allows_undo = models.BooleanField(default=True)
    show_cards = models.BooleanField(default=False, db_default=False)  # To spectators. Rooms only.
    first_move_ms = models.IntegerField(null=True)  # It is off unless everyone has moved by then.
    after_half_ms = models.IntegerField(null=True)  # It closes this long after half have won.
    wait_seconds = models.IntegerField(null=True)  # For missing players. Null is a room's hour.
    listed = models.BooleanField(default=False)  # In the lobby, and its runs offered as recordings.
    ratable = models.BooleanField(default=False)  # It is rated if all its players are accounts.
    code = models.CharField(max_length=CODE_LENGTH, blank=True)
    home = models.CharField(max_length=100, blank=True)  # The path of a round's own page.
    rated = models.BooleanField(default=False)  # Once it is over: whether ratings changed.
    rating_withheld = models.BooleanField(default=False)  # It is unrated only for a held win.
    unrated_for = models.CharField(max_length=10, choices=Unrated, blank=True)  # Any other cause.
    repeat_wins = models.SmallIntegerField(default=0)  # Its winner's recent ones over its loser.
    last_seat = models.SmallIntegerField(default=0)  # The last number given out. None comes again.
    host_seat = models.SmallIntegerField(null=True)  # A number, once the first host has gone.
    challenge = models.ForeignKey(Challenge, models.SET_NULL, null=True, related_name="races")
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="rematches")
    series = models.CharField(max_length=ID_LENGTH, default=new_id, db_index=True)  # Of rematches.

    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)  # If it is still waiting then.
    called_at = models.DateTimeField(null=True)  # Since when everyone has seemed ready.
    starts_at = models.DateTimeField(null=True)
    pauses_ms = models.JSONField(default=list)  # What the clock showed in each pause.
    closes_ms = models.IntegerField(null=True)  # On its clock, once half have won or it is stopped.
    aborted = models.CharField(max_length=10, choices=Abort, blank=True)  # It has finished too.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=~models.Q(code=""), name="one_code")
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(finished_at=None), name="races_due"),
            models.Index(fields=["variant", "listed", "-finished_at"], name="recent_races"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("races:race", args=[self.id])

    @property
    def rules(self) -> Rules:
        return VARIANTS[self.variant]

    @property
    def limit_ms(self) -> int:
        return self.minutes * 60_000 if self.closes_ms is None else self.closes_ms

    @property
    def limit(self) -> timedelta:
        return self.limit_ms * MILLISECOND

    @property
    def is_round(self) -> bool:
        return self.kind == Race.Kind.ROUND

    @property
    def is_waiting(self) -> bool:
        return self.starts_at is None and self.finished_at is None

    @property
    def has_result(self) -> bool:
        return self.finished_at is not None and not self.aborted

    def status(self, now: datetime) -> str:
        if self.finished_at:
            return "aborted" if self.aborted else "finished"
        if self.starts_at is None:
            return "waiting"
        return "countdown" if self.clock_time(now) < self.starts_at else "playing"

    def clock_ms(self, now: datetime) -> int:
        """The time since the start, which is negative in the countdown."""
        return (self.clock_time(now) - self.starts_at) // MILLISECOND if self.starts_at else 0


class Seat(Lease, Tracked):
    """A player with their game, or else a ghost: a `recording`, or a computer with its `level`."""

    class CutOff(models.TextChoices):
        """Why the race, and not its player or its limit, ended a game."""

        ABSENT = "absent"
        NO_MOVE = "no_move"
        DECIDED = "decided"
        STOPPED = "stopped"  # By whoever holds the round.

    race = models.ForeignKey(Race, models.CASCADE, related_name="seats", db_index=False)
    number = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="seats")
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="seat")
    recording = models.ForeignKey(Game, models.CASCADE, null=True, related_name="ghosts")
    level = models.SmallIntegerField(null=True)
    script = models.JSONField(null=True)  # A computer's timed moves, if not its level's run.

    # As the race last worked them out.
    ready = models.BooleanField(default=False)
    offline = models.BooleanField(default=False)
    done = models.BooleanField(default=False)  # Nothing more is awaited from this seat.
    deciding_score = models.SmallIntegerField(null=True)  # Reaching it would finish the race.

    learning = models.BooleanField(default=False, db_default=False)  # Away, at the game's lesson.
    cut_off = models.CharField(max_length=10, choices=CutOff, blank=True)
    declined = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="declined_by")
    rank = models.SmallIntegerField(null=True)
    rating_before = models.IntegerField(null=True)  # Both are null unless the race was rated.
    rating_after = models.IntegerField(null=True)

    alias = ""  # Its roster's name for a player who has a namesake.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "number"], name="one_to_a_seat")]
        indexes = [
            models.Index(
                fields=["offline", "heard_at"], condition=models.Q(done=False), name="quiet_seats"
            )
        ]

    @property
    def kind(self) -> str:
        if self.player:
            return "bot" if self.player.is_bot else "player"
        return "recording" if self.recording_id else "computer"

    @property
    def mark(self) -> str:
        return self.player.mark if self.player and not self.player.is_hidden else ""

    @property
    def name(self) -> str:
        """For pages: in their language, with the mark of a guest, a bot or a ghost."""
        if self.player and not self.player.is_hidden:
            return marked(self.api_name, self.mark)
        if self.player:
            return self.api_name.replace(HIDDEN_PLAYER, self.player.public_name)
        if self.recording:
            return _("%(name)s (recording)") % {"name": self.recording.player.public_name}
        return computer_name(self.level)

    @property
    def api_name(self) -> str:
        """In English. A ghost's label is part of its name, so that no program can leave it out."""
        if self.player:
            return self.alias or self.player.api_name
        with override(None):
            return self.name


class Removal(models.Model):
    """A host's freeing of a seat, kept so that its player can be told."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    race = models.ForeignKey(Race, models.CASCADE, related_name="+")
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")


class Excused(models.Model):
    """A practice game that was left for a match from the queue. It counts only if it is won."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="excused")


class Ticket(Lease, Tracked):
    """One socket's place in the queue for a quick race."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    variant = models.CharField(max_length=20)
    rating = models.IntegerField()
    is_bot = models.BooleanField(default=False)  # Bots are paired only with each other.
    created_at = models.DateTimeField()
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")  # Once paired.
    asks = models.BooleanField(default=False)  # Its player is busy, and must accept any match.
    match = models.CharField(max_length=ID_LENGTH, blank=True)  # Shared with a rival's ticket.
    answer_by = models.DateTimeField(null=True)
    accepted = models.BooleanField(default=False)
    version = models.IntegerField(default=0)

    @property
    def queue(self) -> str:
        """The key of its queue's events."""
        return f"{self.variant}{BOTS if self.is_bot else ''}"


class Rating(Tracked):
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    variant = models.CharField(max_length=20)
    mu = models.FloatField()
    sigma = models.FloatField()
    value = models.IntegerField()  # The number that is shown.
    provisional = models.BooleanField(default=True)
    races = models.IntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant"], name="one_rating")]
        indexes = [models.Index(fields=["variant", "provisional", "-value"], name="rating_board")]
