import calendar
from datetime import timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from games.cards.engine.rules import VARIANTS, Rules
from games.leaderboards.leagues.models import League
from games.live.changes import Tracked
from games.live.lifecycle import Contest
from games.play.models import Game
from games.players.models import Player
from games.players.names import check_name
from games.races.models import MOST_RACERS, Race
from games.web.ids import ID_LENGTH, new_id

CODE_LENGTH = 5  # One fewer than a room's, so that one box takes both.
MAX_NAME = 40
SITE_NAMES = gettext_noop("Hourly tournament"), gettext_noop("Weekly tournament")
MOST_PLAYERS = MOST_RACERS
MOST_ROUNDS = 20
MOST_MINUTES = 60
USUAL_BREAK_SECONDS = 20
MOST_BREAK_SECONDS = 600
# The levels of the computer rivals that fill a thin field, in the order in which they are added.
RIVAL_LEVELS = (2, 3, 1, 4, 5)


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Schedule(models.Model):
    """A series of the site's own tournaments. Each is for points, and listed."""

    name = models.CharField(max_length=MAX_NAME, validators=[check_name])
    is_active = models.BooleanField("active", default=True)
    weekday = models.SmallIntegerField(
        choices=list(enumerate(calendar.day_name)),
        null=True,
        blank=True,
        help_text="In UTC. Blank for every day.",
    )
    hour = models.SmallIntegerField(
        null=True, blank=True, validators=_between(0, 23), help_text="In UTC. Blank for every hour."
    )
    minute = models.SmallIntegerField(default=0, validators=_between(0, 59))
    variants = models.JSONField("games", default=list, blank=True)  # In turn. Empty for the usual.
    rounds = models.SmallIntegerField(
        validators=_between(1, MOST_ROUNDS),
        help_text="A long game has fewer, which take as long in all.",
    )
    minutes = models.SmallIntegerField("minutes a round", validators=_between(1, MOST_MINUTES))
    break_seconds = models.SmallIntegerField(
        default=USUAL_BREAK_SECONDS, validators=_between(0, MOST_BREAK_SECONDS)
    )
    fill_to = models.SmallIntegerField(
        default=4,
        validators=_between(0, len(RIVAL_LEVELS) + 1),
        help_text="Computer rivals bring a round up to this many racers. 0 for none.",
    )

    def __str__(self) -> str:
        return self.name


class Tournament(Contest):
    TIMES = ("next_round_at", "paused_until")

    class Format(models.TextChoices):
        POINTS = "points", _("Points")
        KNOCKOUT = "knockout", _("Knockout")

    class Need(models.TextChoices):
        """What a round that is due still lacks."""

        PLAYERS = "players"
        DEAL = "deal"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    code = models.CharField(max_length=CODE_LENGTH)
    name = models.CharField(max_length=MAX_NAME, blank=True, validators=[check_name])
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="hosted")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="tournaments")
    members_only = models.BooleanField(default=False)  # It stays so if its league is deleted.
    schedule = models.ForeignKey(
        Schedule, models.SET_NULL, null=True, related_name="tournaments", db_index=False
    )
    variant = models.CharField(max_length=20)
    format = models.CharField(max_length=10, choices=Format, default=Format.POINTS)
    rounds = models.SmallIntegerField()
    minutes = models.SmallIntegerField()
    break_seconds = models.SmallIntegerField(default=USUAL_BREAK_SECONDS)
    listed = models.BooleanField(default=False)
    allows_bots = models.BooleanField(default=False)
    fill_to = models.SmallIntegerField(default=0)  # As a schedule's.

    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True)  # Null if its host is to start it.
    started_at = models.DateTimeField(null=True)
    round = models.SmallIntegerField(default=0)  # The one in play, or else the last.
    next_round_at = models.DateTimeField(null=True)  # Set from the start, but not in a round.
    needs = models.CharField(max_length=10, choices=Need, blank=True)
    paused_until = models.DateTimeField(null=True)  # Put off for as long as the host is there.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=models.Q(finished_at=None), name="one_tournament_code"
            ),
            models.UniqueConstraint(fields=["schedule", "starts_at"], name="one_at_a_time"),
        ]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(finished_at=None), name="tournaments_due"
            ),
            models.Index(fields=["listed", "-finished_at"], name="recent_tournaments"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.id])

    @property
    def rules(self) -> Rules:
        return VARIANTS[self.variant]

    @property
    def title(self) -> str:
        if self.name:
            return gettext(self.name) if self.name in SITE_NAMES else self.name
        words = _("%(game)s knockout") if self.is_knockout else _("%(game)s tournament")
        return words % {"game": gettext(self.rules.name)}

    @property
    def is_knockout(self) -> bool:
        return self.format == self.Format.KNOCKOUT

    @property
    def longest(self) -> timedelta:
        """How long it takes if every round runs to its limit."""
        breaks = (self.rounds - 1) * self.break_seconds
        return timedelta(minutes=self.rounds * self.minutes, seconds=breaks)

    @property
    def status(self) -> str:
        return "finished" if self.finished_at else "playing" if self.started_at else "waiting"

    @property
    def phase(self) -> str:
        """`lobby` until the first round is dealt, then `round` and `break`, then `finished`."""
        if self.finished_at:
            return "finished"
        return "lobby" if not self.round else "break" if self.next_round_at else "round"

    @property
    def takes_entries(self) -> bool:
        return not (self.finished_at or (self.is_knockout and self.started_at))


class Entry(Tracked):
    """A player in a tournament, or else a computer rival of some `level`."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    tournament = models.ForeignKey(Tournament, models.CASCADE, "entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="entries")
    level = models.SmallIntegerField(null=True)
    joined_at = models.DateTimeField(default=timezone.now)
    has_left = models.BooleanField(default=False)  # Their points stand, and they may come back.
    is_removed = models.BooleanField(default=False)  # By the host or its league, for good.

    points = models.IntegerField(default=0)
    wins = models.SmallIntegerField(default=0)
    # In a knockout: the last finished round that they reached, and their place if they raced it.
    reached = models.SmallIntegerField(default=0)
    place = models.SmallIntegerField(null=True)
    is_out = models.BooleanField(default=False)
    trophy = models.SmallIntegerField(null=True)  # 1, 2 or 3.

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["tournament", "player"], name="tournament_entries")]


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, "dealt_rounds", db_index=False)
    number = models.SmallIntegerField()
    # Null once its only racer has deleted their account.
    race = models.OneToOneField(Race, models.SET_NULL, null=True, related_name="tournament_round")
    is_scored = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round")]
        indexes = [
            models.Index(fields=["race"], condition=models.Q(is_scored=False), name="open_rounds")
        ]


class Placing(Tracked):
    """An entry's part in one round. It is stored with the deal, and filled in at the finish."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="results", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="results")
    seat = models.SmallIntegerField()  # Its number in the round's race.
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="round_result")
    place = models.SmallIntegerField(null=True)
    points = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="one_result")]
